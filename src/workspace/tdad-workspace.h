#pragma once
#include "agent/tdad-task.h"
#include "workspace/tdad-outside-watch.h"
#include "workspace/tdad-workspace-record.h"
#include "workspace/worktree/tdad-slot.h"

/* The place where one job works: a worktree of its own, or the user's checkout. A
 * TdadWorkspaceForm has the operations that differ between the two.
 *
 * Get a workspace from tdad-workspace-forms.h, and call its form's open(). Put
 * tdad_workspace_begin_step() and tdad_workspace_end_step() around each agent, and call close()
 * at the end. One thread uses a workspace at a time. All calls block. */

typedef struct TdadWorkspaceForm TdadWorkspaceForm;

typedef struct {
  const TdadWorkspaceForm *form;
  TdadRepository *repository;
  const char *home; /* the project in the user's checkout */
  const char *root; /* the project in this workspace */
  char *key;        /* of the feature */
  TdadWorkspaceRecord *record;

  TdadProject *project; /* these two once it is open */
  const TdadNode *feature;

  TdadSlot *slot; /* these two only in a worktree */
  char *branch;

  TdadOutsideWatch *outside; /* during a step that is not confined; else NULL */
} TdadWorkspace;

typedef struct {
  gboolean is_new;
  gboolean is_throwaway; /* it starts at the branch's tip, and gets no branch */
  gboolean hides_fixes;  /* new tests have yet to be seen red */
  const TdadRunOptions *options;
} TdadOpening;

/* What became of an agent's changes. */
typedef struct {
  GPtrArray *kept;      /* paths; both lists end with NULL */
  GPtrArray *forbidden; /* these were put back, and fail the attempt */
  char *aside;    /* where in the user's checkout the versions that were put back are, or NULL */
  char *obstacle; /* why the job cannot go on without the user, or NULL */
  gboolean touched_runner; /* it changed the installed test runner, which cannot be put back */
} TdadStepChanges;

TdadStepChanges *tdad_step_changes_new (void);
void tdad_step_changes_free (TdadStepChanges *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStepChanges, tdad_step_changes_free)

/* What merging the branch's tip has left. The lists end with NULL. */
typedef struct {
  gboolean has_moved;
  GPtrArray *conflicts; /* for an agent; from the top of the repository */
  GPtrArray *replaced;  /* conflicts that the tip's version won; from the project */
} TdadCatchUp;

struct TdadWorkspaceForm {
  /* The user works in the same files, so any change may be theirs. */
  gboolean is_shared;

  /* Brings the job's files there, and loads the project. Sets @has_users_commits if the user has
   * added to the job since it was left. */
  gboolean (*open) (TdadWorkspace *self, const TdadOpening *opening, gboolean *has_users_commits,
                    GError **error);

  /* After tdad_step_watch_open(). Adds to the agent's @task. */
  gboolean (*begin_step) (TdadWorkspace *self, TdadTask *task, GError **error);

  /* Applies the step's rules to what the agent did, and saves the rest. @was_killed says that TDAD
   * did not see the step end. */
  TdadStepChanges *(*end_step) (TdadWorkspace *self, gboolean was_killed, GError **error);

  /* Makes the files outlast the workspace. */
  gboolean (*save) (TdadWorkspace *self, GError **error);

  /* Before tests run. If code generation is what failed, it sets @output. */
  gboolean (*install) (TdadWorkspace *self, GCancellable *cancel, const char **output,
                       GError **error);

  /* Takes back what a test run wrote. */
  gboolean (*tidy) (TdadWorkspace *self, GError **error);

  /* Leaves only what is saved, as a landing sees it; with @reinstalls, not even the packages. */
  gboolean (*clean) (TdadWorkspace *self, gboolean reinstalls, GError **error);

  /* Merges in what has landed meanwhile, and fills @merged in. */
  gboolean (*catch_up) (TdadWorkspace *self, TdadCatchUp *merged, GError **error);

  /* The job has ended in this run. With @is_finished, its record is gone too. */
  void (*close) (TdadWorkspace *self, gboolean is_finished);

  /* Takes the job's work away, but keeps the spec, which is @spec if only the job has one. Returns
   * a sentence on where the work is now. */
  char *(*discard) (TdadWorkspace *self, const char *spec, gboolean wrote_tests, GError **error);

  /* Puts the job's saved files into the user's checkout, and sets `branch` to the one that keeps
   * a copy. Adds to @warnings what the user must see to. NULL where the files are there already. */
  gboolean (*bring_home) (TdadWorkspace *self, GPtrArray *warnings, GError **error);
};

void tdad_workspace_free (TdadWorkspace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadWorkspace, tdad_workspace_free)

/* Takes @record. */
void tdad_workspace_set_record (TdadWorkspace *self, TdadWorkspaceRecord *record);

/* Loads the project again. */
gboolean tdad_workspace_reload (TdadWorkspace *self, GError **error);

/* The form's begin_step() and end_step(), with a watch on the user's repository where the agent is
 * not confined. */
gboolean tdad_workspace_begin_step (TdadWorkspace *self, TdadTask *task, GError **error);
TdadStepChanges *tdad_workspace_end_step (TdadWorkspace *self, GError **error);

/* Takes @remark. */
void tdad_workspace_remark (TdadWorkspace *self, char *remark);

/* `NAME=value`, for its agents, tests and checks. */
GStrv tdad_workspace_dup_variables (const TdadWorkspace *self);
