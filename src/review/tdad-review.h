#pragma once
#include "job/tdad-question.h"
#include "proof/tdad-passing-run.h"
#include "review/tdad-feature-diff.h"
#include "review/tdad-inbox.h"

/* Everything that Review shows of one item of the inbox, at one moment: its question, its diff and
 * its evidence.
 *
 * Load a review in a thread, show it, and pass it to tdad_review_answer(), which uses `stamp` to
 * refuse an answer to something that has changed. A review never changes, so threads may share it.
 */

typedef struct {
  TdadInboxItem *item;
  TdadStatus *status;
  const TdadNodeStatus *feature;
  TdadExplanation *explanation;
  TdadQuestion question; /* landed work has no heading, but may offer Request Changes */

  TdadFeatureDiff *diff;
  char *work;                   /* identifies the piece of work; drafts are stored under it */
  char *spec;                   /* NULL unless the question is about the spec */
  TdadChangeVersions *reviewed; /* what the user last answered, if the work has changed since */

  /* The evidence. Each pointer may be NULL. */
  TdadPassingRun *run;
  const TdadResult *result; /* of that run, or else the feature's last */
  GPtrArray *scenarios;     /* TdadScenarioResult, for that result */
  const TdadStrength *strength;
  gboolean has_passed_checks; /* the change has passed the checks that `run` lists */

  char *draft; /* as it is stored; see tdad-review-draft.h */
  char *stamp; /* a hash of the question and what it is about */
} TdadReview;

/* Blocks. Fails if the item's feature is gone, or the store cannot be read. */
TdadReview *tdad_review_load (TdadStatus *status, TdadInboxItem *item, GError **error);

TdadReview *tdad_review_ref (TdadReview *self);
void tdad_review_unref (TdadReview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadReview, tdad_review_unref)

/* Whether it offers any answer but starting Auto-Pilot. */
gboolean tdad_review_is_answerable (const TdadReview *self);
