#pragma once
#include "landing/tdad-clean-checkout.h"
#include "landing/tdad-judgement.h"

/* Some candidates' commits in a row, which are tested and land together. The caller holds the lock
 * of the clean checkout. All calls block. */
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

/* Borrows one that has its commit there already. */
void tdad_merge_batch_add (TdadMergeBatch *self, TdadCandidate *candidate);

/* Both judge it, and mark the tests that prove flaky. If it may not land, they decide the end of
 * the one member at fault. */

/* By the members' features, the protected ones among @others, and the project's checks. */
gboolean tdad_merge_batch_test_some (TdadMergeBatch *self, const char *const *others,
                                     GError **error);

/* By all protected features too: the full run. If @passed, which may be NULL, has just done the
 * same, nothing runs again, and @passed is of no more use. */
gboolean tdad_merge_batch_test_all (TdadMergeBatch *self, TdadMergeBatch *passed, GError **error);

const TdadJudgement *tdad_merge_batch_get_judgement (const TdadMergeBatch *self);
guint tdad_merge_batch_count_features (const TdadMergeBatch *self);

/* After a full run that has passed. Moves the user's branch, and returns whether it could. If the
 * branch is still at the base, a refusal decides the end of one member or of all. */
gboolean tdad_merge_batch_move_branch (TdadMergeBatch *self);

/* After that. Records the states and seals, and tells each member that it has landed. */
gboolean tdad_merge_batch_record (TdadMergeBatch *self, GError **error);
