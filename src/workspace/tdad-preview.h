#pragma once
#include "runner/tdad-runner.h"

/* The app's servers, running for a person to try. They start as they do for tests: on free ports,
 * between test.before and test.after, and with the variables of worktree.env.
 *
 * A change that waits on a branch is shown from a worktree of its own, and in the sandbox, since
 * nobody has reviewed it yet. Anything else is shown from the user's checkout. */
typedef struct {
  const char *root;
  const char *target; /* a feature, or NULL */
  gboolean without_sandbox;

  /* Called in the same thread, once all servers answer. */
  void (*on_ready) (const char *address, gboolean shows_waiting_change, gpointer data);
  gpointer data;
} TdadPreview;

/* Blocks until it is cancelled, which is no failure, or a server exits. Leaves nothing behind. */
gboolean tdad_preview_run (const TdadPreview *self, const TdadRunOptions *options, GError **error);
