#pragma once
#include "project/tdad-project.h"
#include "workspace/tdad-plan-draft.h"
#include "workspace/tdad-plan-files.h"
#include <gio/gio.h>

/* The user's repository, as one Auto-Pilot run sees it. It decides whether jobs work in
 * worktrees or in place, commits the plan, and lands work on the user's branch.
 *
 * Make one, and call tdad_repository_prepare() before any job starts. Threads may share it. All
 * calls block, and errors are worded for the user. */
typedef struct {
  char *home; /* the project's root in the user's checkout */
  gboolean has_git;
  char *in_place_reason; /* why jobs run in that checkout, one at a time; NULL with worktrees */

  /* With git */
  char *top;    /* of the user's checkout */
  char *prefix; /* from there to the project; "" or ending with a slash */
  char *branch; /* where the run began; NULL only in place */
  char *base;   /* the ref that work is built on: that branch, or the remote's */
  char *pool;   /* the folder of the worktrees */
  GMutex lock;  /* git copes with one change to the checkout, or the list of worktrees, at a time */
  int is_bypassed; /* an agent has moved the branch by itself; atomic */

  GHashTable
      *by_hand; /* feature key → whether it is green only with uncommitted code; under the lock */

  /* Only if features land by pull request. The user's branch is then never written. */
  char *remote;
  char *remote_branch; /* its name there */

  TdadPlanDraft *draft;
  char *only_feature; /* the key of the run's one feature to build, or NULL; set before it begins */
  gboolean has_edited_plan; /* the run itself has, at its start, and so must commit it */
  GHashTable *started;      /* the keys of the features whose jobs have begun; under the lock */
  gboolean is_plan_refused; /* by a hook; under the lock */
  GPtrArray *tracked_state; /* see tdad-tracked-state.h; NULL until it is prepared */

  /* For tdad_repository_dup_start(), where features are built on unlanded work; else NULL. */
  char *(*dup_start) (gpointer data, const char *key, GError **error);
  gpointer start_data;
} TdadRepository;

/* @in_place_reason is the caller's own, or NULL. */
TdadRepository *tdad_repository_new (const TdadProject *project, const char *in_place_reason,
                                     GError **error);

/* After a run, it also puts back the tracked files that only held the run's state. */
void tdad_repository_free (TdadRepository *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRepository, tdad_repository_free)

/* Before a run: tidies up after one that was killed, fails if git could not commit, and falls back
 * on working in place if worktrees would lack files. */
gboolean tdad_repository_prepare (TdadRepository *self, GError **error);

/* The user's uncommitted paths that a commit of ours could hold. */
GPtrArray *tdad_repository_list_uncommitted (TdadRepository *self, GError **error);

/* Commits the plan, without the files of tdad_repository_list_withheld(). Nothing else of the
 * user's goes in. Does nothing without git, or once the user has switched branch.
 *
 * A plan that is about the run's only feature, or that a hook refuses, goes into the draft instead.
 * It then lands with the next feature. */
gboolean tdad_repository_commit_plan (TdadRepository *self, GCancellable *cancel, GError **error);

/* Commits the plan when the job of feature @key begins. For a job in a worktree, skeletons with a
 * note are committed so that the agent sees them, and untouched ones are removed from the checkout.
 * Fails if such a job would rebuild what the user has built by hand. */
gboolean tdad_repository_commit_plan_for (TdadRepository *self, const char *key,
                                          GCancellable *cancel, GError **error);

/* The set of those of @paths that would put a failing test on the branch: skeletons of features
 * that are only planned, and the files of features that are built by hand. */
GHashTable *tdad_repository_list_withheld (TdadRepository *self, const TdadProject *project,
                                           GPtrArray *paths);

/* See tdad-by-hand.h. What is set holds for the rest of the run. */
void tdad_repository_set_built_by_hand (TdadRepository *self, const char *key, gboolean is_by_hand);
gboolean tdad_repository_is_built_by_hand (TdadRepository *self, const char *key);

/* Moves the user's branch as tdad_checkout_land() does. @from may be the plan's draft. A skeleton
 * that nobody has typed into is not in the way. */
gboolean tdad_repository_land (TdadRepository *self, const char *from, const char *to,
                               GPtrArray *in_the_way, GError **error);

/* The same for the files alone; see tdad_checkout_write_files(). */
gboolean tdad_repository_write_files (TdadRepository *self, const char *from, const char *to,
                                      GPtrArray *in_the_way, GError **error);

/* The commit that the base is at. */
char *tdad_repository_dup_base (TdadRepository *self, GError **error);

/* For a pull request: a draft, on top of @parent, of what the user's plan has beyond the remote's.
 * With a @key, it leaves out the files of all other features. */
char *tdad_repository_put_plan_on (TdadRepository *self, const char *parent, const char *key,
                                   GError **error);

/* The base's commit, or the plan's draft on top of that. */
char *tdad_repository_dup_tip (TdadRepository *self, GError **error);

/* The commit that feature @key is built on: the tip, with what is staged to land there. */
char *tdad_repository_dup_start (TdadRepository *self, const char *key, GError **error);

/* `refs/heads/tdad/<name>-<hash>` */
char *tdad_repository_dup_job_branch (const TdadRepository *self, const TdadNode *feature);

/* A job's branch gets `-taken-<commit>` added when the user takes its work over. */
#define TDAD_TAKEN_OVER "taken"

/* `refs/heads/tdad/refactor/<name>-<commit>` */
char *tdad_dup_refactor_branch (const TdadNode *feature, const char *commit);
