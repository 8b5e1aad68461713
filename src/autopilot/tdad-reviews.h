#pragma once
#include "autopilot/tdad-plan.h"
#include "job/tdad-job.h"
#include "landing/pulls/tdad-pull-requests.h"

/* Tracks a run's open pull requests for the scheduler. A feature in review counts as staged, so the
 * features that depend on it can start. Its job is reopened when its pull request gets feedback, or
 * has to be rebased. The feature ends when its pull request is merged or closed.
 *
 * A "look" is one round of questions to the forge. If a look fails, the user is warned, and the
 * next look tries again. All calls block. */
typedef struct TdadReviews TdadReviews;

/* Takes a first look at the forge, so call it before the plan is made. */
TdadReviews *tdad_reviews_new (TdadPullRequests *requests, const TdadRunOptions *options);
void tdad_reviews_free (TdadReviews *self);

void tdad_reviews_set_plan (TdadReviews *self, TdadPlan *plan);

/* Gives a job that is about to start the feedback on its pull request, if there is any. */
void tdad_reviews_begin_job (TdadReviews *self, TdadJob *job);

/* Returns whether the job has ended with an open pull request. If not, the caller ends it. */
gboolean tdad_reviews_take_job (TdadReviews *self, const TdadJob *job, const TdadNode *feature);

/* Whether another look is due. If so, call tdad_reviews_look() in its own thread, and do not call
 * tdad_reviews_update() until that has returned. */
gboolean tdad_reviews_claim_look (TdadReviews *self);
void tdad_reviews_look (TdadReviews *self, const TdadRunOptions *options);

/* Acts on the last look, and on the jobs that have ended. Adds keys and lines in turn to @news.
 * Failures in CI send a feature back up to @max_fixes times. */
void tdad_reviews_update (TdadReviews *self, guint max_fixes, GPtrArray *news, GPtrArray *notices);

/* Adds the keys of all features that have an open pull request, in the plan or not. */
void tdad_reviews_collect_open (const TdadReviews *self, GHashTable *keys);

/* Whether any feature of the plan is in review. */
gboolean tdad_reviews_has_any (const TdadReviews *self);

/* The run is over. Ends the features that are still in review. */
void tdad_reviews_finish (TdadReviews *self);
