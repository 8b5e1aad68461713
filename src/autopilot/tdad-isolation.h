#pragma once
#include "project/tdad-project.h"
#include <gio/gio.h>

/* Where one run of Auto-Pilot works, and its dealings with the user's checkout. Threads share it.
 * All calls block. */
typedef struct {
  char *home; /* the project's root in the user's checkout */
  gboolean has_git;
  char *in_place_reason; /* why jobs run in that checkout, one at a time; NULL with worktrees */

  /* With git */
  char *top;    /* of the user's checkout */
  char *prefix; /* from there to the project; "" or ending with a slash */
  char *branch; /* where the run began; NULL only in place */
  char *pool;   /* the folder of the worktrees */
  GMutex lock;  /* git copes with one change to the checkout, or the list of worktrees, at a time */
} TdadIsolation;

/* @in_place_reason is the caller's own, or NULL. */
TdadIsolation *tdad_isolation_new (const TdadProject *project, const char *in_place_reason,
                                   GError **error);
void tdad_isolation_free (TdadIsolation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadIsolation, tdad_isolation_free)

/* Commits the plan: what changed below .tdad/, and features' own files elsewhere. Nothing else of
 * the user's goes in. Does nothing without git, or once the user has switched branch. */
gboolean tdad_isolation_commit_plan (TdadIsolation *self, GCancellable *cancel, GError **error);

char *tdad_isolation_dup_tip (TdadIsolation *self, GError **error);

/* `refs/heads/tdad/<name>-<hash>` */
char *tdad_isolation_dup_job_branch (const TdadIsolation *self, const TdadNode *feature);

/* `refs/heads/tdad/refactor/<name>-<commit>` */
char *tdad_dup_refactor_branch (const TdadNode *feature, const char *commit);
