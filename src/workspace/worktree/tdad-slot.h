#pragma once
#include "proof/tdad-feature-run.h"
#include "runner/tdad-slot-variables.h"
#include "workspace/tdad-repository.h"
#include "workspace/worktree/tdad-copy-watch.h"
#include "workspace/worktree/tdad-ignored-work.h"

/* A slot is one reusable worktree, with its own copies of packages and .env files. Its number
 * becomes `{slot}` in worktree.env.
 *
 * Call tdad_slot_check_out() to get the files of a commit, tdad_slot_install() before tests, and
 * tdad_slot_remove() when it is no longer needed. One thread uses a slot at a time. All calls
 * block. */
typedef struct {
  TdadRepository *repository;
  guint number;
  char *worktree;
  char *root; /* of the project in it */

  GPtrArray *copied;      /* from the user's checkout; NULL until the worktree is made */
  GPtrArray *agent_rules; /* those of its files that instruct agents */
  GHashTable *packages;   /* path → TdadPackageCopy, for its large folders of packages */
  char *stamp;            /* of what is installed; NULL if that is unknown */
  gboolean has_run_setup;
  gboolean setup_makes_files;
  char *generated_from;   /* a hash of the source when code was last generated, or NULL */
  char *failed_generator; /* the command, if the last install failed in one */
  char *generator_output; /* of that command, masked */
  TdadIgnoredWork *watch; /* while an agent works */
  GHashTable *spoiled;    /* the copied files that an agent has changed */
  TdadCopyWatch *kept;    /* while it is on no branch */
} TdadSlot;

/* Touches nothing yet. @repository must outlive it. */
TdadSlot *tdad_slot_new (TdadRepository *repository, guint number);

/* Another slot with the gate's number, in a folder called @name. */
TdadSlot *tdad_slot_new_named (TdadRepository *repository, const char *name);

/* From now on it runs things with the variables of that slot. */
void tdad_slot_set_number (TdadSlot *self, guint number);

void tdad_slot_free (TdadSlot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlot, tdad_slot_free)

/* `NAME=value`, for all that runs in it. */
GStrv tdad_slot_dup_environment (const TdadSlot *self, const TdadConfig *config);

/* Makes the worktree if need be, with exactly the files of @commit, on @branch or with NULL on
 * none. What git ignores goes too, apart from the dependencies. Unsaved work in it is lost. */
gboolean tdad_slot_check_out (TdadSlot *self, const TdadConfig *config, const char *commit,
                              const char *branch, GError **error);

/* Undoes what a test run wrote, but leaves ignored files such as caches. */
gboolean tdad_slot_tidy (TdadSlot *self, const char *commit, const char *branch, GError **error);

/* Makes the worktree ready for tests: installs its packages, then generates code if the saved
 * source has changed since it last did. */
gboolean tdad_slot_install (TdadSlot *self, const TdadConfig *config, GCancellable *cancel,
                            GError **error);

/* Before an agent starts. Adds to its @variables what makes its own `tdad run` generate code. */
gboolean tdad_slot_begin_step (TdadSlot *self, GStrv *variables, GError **error);

/* Keeps what the agent wrote to ignored files, as tdad-ignored-work.h describes, and puts the
 * user's rules for agents back. It also serves for a step that a killed run began. */
gboolean tdad_slot_end_step (TdadSlot *self, const char *job, GError **error);

/* tdad_feature_runs_execute() on @project, which is in it, once it is its turn. */
gboolean tdad_slot_run_tests (TdadSlot *self, const TdadProject *project, GPtrArray *runs,
                              const TdadRunOptions *options, GError **error);

/* Commits the work in it, and returns the commit. */
char *tdad_slot_save (TdadSlot *self, const char *message, GError **error);

/* The next check-out starts from nothing. */
void tdad_slot_remove (TdadSlot *self);
