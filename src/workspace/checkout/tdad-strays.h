#pragma once
#include "proof/tdad-feature-run.h"

/* Tracks strays: files in the user's checkout that changed during an agent's step, but that the
 * step was not meant to change.
 *
 * The user may have saved such a file, so it stays where it is and no job commits it. But the
 * agent may have written it, so no commit may depend on it either. A file remains a stray, also
 * for later jobs, until it is committed or changed back. All calls block, and need git. */

gboolean tdad_strays_add (const char *home, GPtrArray *paths, GError **error);

/* The set of their paths. */
GHashTable *tdad_strays_read (const char *home, GError **error);

/* Runs the features that are green in @runs again, in a worktree that has the checkout's
 * uncommitted files except for the set @without. Fails with a message for the user if one does not
 * pass there, or if the project's tests cannot run in a worktree. */
gboolean tdad_strays_prove_unneeded (const TdadProject *project, GHashTable *without,
                                     GPtrArray *runs, const TdadRunOptions *options,
                                     GError **error);
