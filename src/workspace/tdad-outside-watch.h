#pragma once
#include "agent/tdad-task.h"
#include "workspace/tdad-repository.h"

/* Notices changes to the user's checkout, refs and stash during a step that runs without the
 * sandbox, where nothing prevents them. Call tdad_outside_watch_begin() before the agent starts,
 * and tdad_outside_watch_end() after it has ended. All calls block. */
typedef struct TdadOutsideWatch TdadOutsideWatch;

/* Before the agent starts. Adds to the variables of @task. @repository must have git. */
TdadOutsideWatch *tdad_outside_watch_begin (TdadRepository *repository, TdadTask *task);
void tdad_outside_watch_free (TdadOutsideWatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadOutsideWatch, tdad_outside_watch_free)

/* After the step. Adds a reason to @remarks that names what has changed; it may have been the user.
 * Returns a reason if the agent itself has moved the user's branch, or else NULL. The repository
 * then takes no more work, since the gate would excuse the failures of those commits as old ones.
 */
char *tdad_outside_watch_end (TdadOutsideWatch *self, GPtrArray *remarks);
