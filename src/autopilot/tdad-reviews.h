#pragma once
#include "autopilot/tdad-plan.h"
#include "job/tdad-job.h"
#include "landing/pulls/tdad-pull-requests.h"

/* A run's open pull requests, as its plan sees them. A feature in review counts as staged, so its
 * dependants start. It goes back to a job when it gets feedback or has to be rebased, and ends when
 * its pull request is merged or closed. Only the scheduler uses it. All calls block. */
typedef struct TdadReviews TdadReviews;

/* Takes a first look at the forge, so call it before the plan is made. */
TdadReviews *tdad_reviews_new (TdadPullRequests *requests, const TdadRunOptions *options);
void tdad_reviews_free (TdadReviews *self);

void tdad_reviews_set_plan (TdadReviews *self, TdadPlan *plan);

/* Gives a job that is about to start the feedback on its pull request, if there is any. */
void tdad_reviews_begin_job (TdadReviews *self, TdadJob *job);

/* Returns whether the job has ended with an open pull request. If not, the caller ends it. */
gboolean tdad_reviews_take_job (TdadReviews *self, const TdadJob *job, const TdadNode *feature);

/* Whether another look at the forge is due. If so, call the next in a thread of its own, and do not
 * update until that has ended. */
gboolean tdad_reviews_claim_look (TdadReviews *self);
void tdad_reviews_look (TdadReviews *self, const TdadRunOptions *options);

/* Acts on the last look, and on the jobs that have ended. Adds keys and lines in turn to @news.
 * Failures in CI send a feature back up to @max_fixes times. */
void tdad_reviews_update (TdadReviews *self, guint max_fixes, GPtrArray *news, GPtrArray *notices);

/* Adds the keys of all features that have an open pull request, in the plan or not. */
void tdad_reviews_collect_open (const TdadReviews *self, GHashTable *keys);

/* Whether any feature of the plan is in review. */
gboolean tdad_reviews_has_any (const TdadReviews *self);

/* Ends those in the plan. */
void tdad_reviews_finish (TdadReviews *self);
