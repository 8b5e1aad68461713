#pragma once
#include "proof/tdad-feature-run.h"
#include "runner/tdad-slot-variables.h"
#include "workspace/tdad-ignored-work.h"
#include "workspace/tdad-repository.h"

/* One worktree of the pool, with dependencies of its own. One thread uses it at a time. All calls
 * block. */
typedef struct {
  TdadRepository *repository;
  guint number;
  char *worktree;
  char *root; /* of the project in it */

  GPtrArray *copied; /* from the user's checkout; NULL until the worktree is made */
  char *stamp;       /* of what is installed; NULL if that is unknown */
  gboolean has_run_setup;
  gboolean setup_makes_files;
  char *generated_from;   /* a hash of the source when code was last generated, or NULL */
  char *generator_output; /* masked; NULL unless the last install failed in a generator */
  TdadIgnoredWork *watch; /* while an agent works */
  GHashTable *spoiled;    /* the copied files that an agent has changed */
} TdadSlot;

/* Touches nothing yet. @repository must outlive it. */
TdadSlot *tdad_slot_new (TdadRepository *repository, guint number);
void tdad_slot_free (TdadSlot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlot, tdad_slot_free)

/* Makes the worktree if need be, with exactly the files of @commit, on @branch or with NULL on
 * none. What git ignores goes too, apart from the dependencies. Unsaved work in it is lost. */
gboolean tdad_slot_check_out (TdadSlot *self, const TdadConfig *config, const char *commit,
                              const char *branch, GError **error);

/* Takes back what a test run wrote, but leaves ignored files such as caches. */
gboolean tdad_slot_tidy (TdadSlot *self, const char *commit, const char *branch, GError **error);

/* Makes the worktree ready for tests: installs its packages, then runs the generators if the saved
 * source has changed since they last ran. */
gboolean tdad_slot_install (TdadSlot *self, const TdadConfig *config, GCancellable *cancel,
                            GError **error);

/* Only runs the set-up command, and only if the manifests have changed since it last ran. */
gboolean tdad_slot_install_packages (TdadSlot *self, const TdadConfig *config, GCancellable *cancel,
                                     GError **error);

/* The shell lines that generate code and build before tests, from the worktree's top. */
GPtrArray *tdad_slot_list_generators (const TdadSlot *self, GError **error);

/* Runs one of those lines. What it does to files that git does not ignore is taken back. */
gboolean tdad_slot_generate (TdadSlot *self, const TdadConfig *config, const char *command,
                             GCancellable *cancel, GError **error);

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
