#pragma once
#include "autopilot/tdad-isolation.h"
#include "ops/tdad-check.h"

#define TDAD_GATE_SLOT 0

/* One worktree of the pool, with dependencies of its own. One thread uses it at a time. All calls
 * block. */
typedef struct {
  TdadIsolation *isolation;
  guint number;
  char *worktree;
  char *root; /* of the project in it */

  GPtrArray *copied; /* from the user's checkout; NULL until the worktree is made */
  char *stamp;       /* of what is installed; NULL if that is unknown */
  gboolean setup_makes_files;
} TdadSlot;

/* Touches nothing yet. @isolation must outlive it. */
TdadSlot *tdad_slot_new (TdadIsolation *isolation, guint number);
void tdad_slot_free (TdadSlot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlot, tdad_slot_free)

/* Makes the worktree if need be, with exactly the files of @commit, on @branch or with NULL on
 * none. What git ignores goes too, apart from the dependencies. Unsaved work in it is lost. */
gboolean tdad_slot_check_out (TdadSlot *self, const TdadConfig *config, const char *commit,
                              const char *branch, GError **error);

/* Takes back what a test run wrote, but leaves ignored files such as caches. */
gboolean tdad_slot_tidy (TdadSlot *self, const char *commit, const char *branch, GError **error);

/* Runs the set-up command if the manifests have changed since it last ran. */
gboolean tdad_slot_install (TdadSlot *self, const TdadConfig *config, GCancellable *cancel,
                            GError **error);

/* tdad_check_run() on @project, which is in it, once it is its turn. */
gboolean tdad_slot_run_tests (TdadSlot *self, const TdadProject *project, GPtrArray *runs,
                              const TdadRunOptions *options, GError **error);

/* Commits the work in it, and returns the commit. */
char *tdad_slot_save (TdadSlot *self, const char *message, GError **error);

/* worktree.env for this slot. */
GStrv tdad_slot_dup_variables (guint number, const TdadConfig *config);

/* The next check-out starts from nothing. */
void tdad_slot_remove (TdadSlot *self);
