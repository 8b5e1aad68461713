#pragma once
#include <glib.h>

/* What this run's preflight has found that worktrees need, beyond what the settings say. It is
 * kept in .tdad/state/ of @home, the user's project. Paths and commands start at the top of the
 * repository. All calls block. */
typedef struct {
  GStrv files;   /* more ignored files to copy */
  char *build;   /* to run before tests, or NULL */
  GStrv skipped; /* generators that fail even without an agent's change */
} TdadWorktreeNeeds;

/* Empty if nothing has been saved. */
TdadWorktreeNeeds *tdad_worktree_needs_load (const char *home);

/* Any member may be NULL. */
gboolean tdad_worktree_needs_save (const TdadWorktreeNeeds *self, const char *home, GError **error);

void tdad_worktree_needs_free (TdadWorktreeNeeds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadWorktreeNeeds, tdad_worktree_needs_free)
