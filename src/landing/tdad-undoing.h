#pragma once
#include "workspace/tdad-workspace.h"

/* Undoes a feature's commits in a worktree, as `git revert` would. It keeps what others depend on:
 * the plan, the feature's spec, and any file that another feature's seal covers. Call
 * tdad_undoing_take_back() for each commit, resolve its conflicts, and then call
 * tdad_undoing_finish(). All calls block. */
typedef struct TdadUndoing TdadUndoing;

/* Checks out @tip in @workspace, which must outlive it. The workspace's feature is NULL if it has
 * been removed from the graph. */
TdadUndoing *tdad_undoing_new (TdadWorkspace *workspace, const char *tip, GError **error);
void tdad_undoing_free (TdadUndoing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadUndoing, tdad_undoing_free)

/* Call it for the newest commit first. Returns the files that are left with conflicts, from the top
 * of the repository; the data ends with NULL. */
GPtrArray *tdad_undoing_take_back (TdadUndoing *self, const char *commit, GError **error);

/* After the last. The result is then the head of the workspace's record. */
gboolean tdad_undoing_finish (TdadUndoing *self, GCancellable *cancel, GError **error);
