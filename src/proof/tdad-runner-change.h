#pragma once
#include "proof/tdad-seal.h"
#include "store/tdad-store.h"

/* Tells whether the runner configuration has changed in a way that the user has not approved.
 *
 * A feature may run under two configurations: the one in its own seal, and the one that the user
 * approved last. An approval is recorded in the seal of whichever feature the user approved, and
 * applies to the whole project. So one edit needs one answer, and rewrites one proof file.
 *
 * Make a TdadRunnerChange, and ask it about any number of features. All calls block. */
typedef struct TdadRunnerChange TdadRunnerChange;

/* Reads the configuration as it is now. Approvals come from the seals that count in the checkout
 * @home or, if that is NULL, from the proof files alone. @project must outlive the result. */
TdadRunnerChange *tdad_runner_change_new (const char *home, const TdadProject *project);
void tdad_runner_change_free (TdadRunnerChange *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRunnerChange, tdad_runner_change_free)

/* Whether to put a change to the user at this feature. A feature that was green is left alone
 * until a test run has passed under the new configuration, and so has put it in review. */
gboolean tdad_runner_change_concerns (const TdadRecord *record);

/* The files that need approval before a feature with @seal can be green, sorted. */
GPtrArray *tdad_runner_change_list (TdadRunnerChange *self, const TdadSeal *seal);

/* A seal from TDAD 0.1.0 records no configuration. This notes the present one in the checkout, if
 * there is nothing else to compare such a seal with. It rewrites no proof file. */
gboolean tdad_runner_change_ensure_baseline (TdadRunnerChange *self, const TdadSeal *seal,
                                             GError **error);

/* Records the present configuration in @seal, with @is_approved for the whole project. */
void tdad_runner_change_record (TdadRunnerChange *self, TdadSeal *seal, gboolean is_approved);

/* The two sides of a listed file, for a diff. A side is NULL where the file is absent, and is only
 * the runner's part where only that part counts. Fails if there is no copy of the earlier file. */
gboolean tdad_runner_change_read (TdadRunnerChange *self, const TdadNode *feature,
                                  const TdadSeal *seal, const char *path, GBytes **before,
                                  GBytes **after, GError **error);

/* Whether a listed file can be replaced by its earlier side, or removed if it has none. A file that
 * also serves the app cannot, since the user's other edits in it would be lost. */
gboolean tdad_runner_change_can_restore (TdadRunnerChange *self, const TdadSeal *seal,
                                         const char *path);
