#pragma once
#include "landing/tdad-clean-checkout.h"
#include "landing/tdad-judgement.h"

/* A row of candidates' commits that are tested together, and land together. Commit or add the
 * candidates, and test the batch. If its judgement has no culprit, move the branch, and then record
 * the landing. The caller holds the lock of the clean checkout. All calls block. */
typedef struct TdadMergeBatch TdadMergeBatch;

/* Someone who keeps committing would otherwise keep the gate busy for ever. */
#define TDAD_MAX_TIP_MOVES 5

/* Takes @doing, a reason. */
typedef void (*TdadProgressFunc) (char *doing, gpointer data);

/* On top of the commit @base. @options must stay valid for as long as it runs anything. */
TdadMergeBatch *tdad_merge_batch_new (TdadCleanCheckout *clean, const char *base,
                                      const TdadRunOptions *options);
void tdad_merge_batch_free (TdadMergeBatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadMergeBatch, tdad_merge_batch_free)

void tdad_merge_batch_report_to (TdadMergeBatch *self, TdadProgressFunc on_progress, gpointer data);

/* Commits @candidate on top, and borrows it. If it does not fit, its end is decided instead. */
gboolean tdad_merge_batch_commit (TdadMergeBatch *self, TdadCandidate *candidate, GError **error);

/* Adds a candidate whose commit is on top of the batch already, and borrows it. */
void tdad_merge_batch_add (TdadMergeBatch *self, TdadCandidate *candidate);

/* The next two test the batch, and mark the tests that turn out to be flaky. If the batch may not
 * land, they decide the end of the one member that is to blame. */

/* Runs the members' features, the protected features among @others, and the project's checks. */
gboolean tdad_merge_batch_test_some (TdadMergeBatch *self, const char *const *others,
                                     GError **error);

/* The full run: it also runs all protected features. @passed may be NULL. If it has just tested the
 * same commits and features, its results are taken over, and it cannot be used again. */
gboolean tdad_merge_batch_test_all (TdadMergeBatch *self, TdadMergeBatch *passed, GError **error);

const TdadJudgement *tdad_merge_batch_get_judgement (const TdadMergeBatch *self);
guint tdad_merge_batch_count_features (const TdadMergeBatch *self);

/* After a full run that has passed. Moves the user's branch, and returns whether it could. If the
 * branch is still at the base, a refusal decides the end of one member or of all. */
gboolean tdad_merge_batch_move_branch (TdadMergeBatch *self);

/* Call it after the branch has moved. Records the states and seals, and marks each member as
 * landed. */
gboolean tdad_merge_batch_record (TdadMergeBatch *self, GError **error);
