#pragma once
#include "workspace/rules/tdad-step-rules.h"
#include "workspace/tdad-workspace.h"

/* Compares a workspace's files before and after an agent, however it changed them. What is done
 * about each change is up to the workspace's form. All calls block. */

/* Call this before the agent starts. It sets the record's step, and takes @scope. */
gboolean tdad_step_watch_open (TdadWorkspace *workspace, TdadStepScope *scope, const char *log_file,
                               GError **error);

/* Removes the files of the job's snapshots, but for one that its stored record names. */
void tdad_step_watch_drop_snapshots (const TdadWorkspace *workspace);

typedef struct {
  TdadWorkspace *workspace;
  TdadOpenStep *step;
  TdadStepChanges *changes;
  TdadSnapshot *after;
  GPtrArray *runner_changes; /* the paths in which the runner configuration differs, or NULL */
  GPtrArray *taken_back;     /* restored without failing the attempt */
} TdadStepWatch;

/* Call this after the agent has ended. Then look, judge each changed path, restore the refused
 * ones, and close. */
void tdad_step_watch_init (TdadStepWatch *self, TdadWorkspace *workspace);
void tdad_step_watch_clear (TdadStepWatch *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadStepWatch, tdad_step_watch_clear)

/* Looks at the files again, and returns the paths that have changed. The calls below are about what
 * it saw. */
GPtrArray *tdad_step_watch_look (TdadStepWatch *self, GError **error);

TdadRuling tdad_step_watch_judge (TdadStepWatch *self, const char *path);

/* Brings the file's earlier version into the blob store. */
gboolean tdad_step_watch_fetch_before (TdadStepWatch *self, const char *path, GError **error);

/* Restores the earlier version, and keeps a copy of the changed one. */
gboolean tdad_step_watch_put_back (TdadStepWatch *self, const char *path, TdadRuling ruling,
                                   GError **error);

gboolean tdad_step_watch_enter (TdadStepWatch *self, TdadChangeSet *set, const char *path,
                                GError **error);

/* Makes the changes to @kept the job's, and clears the record's step. */
TdadStepChanges *tdad_step_watch_close (TdadStepWatch *self, GPtrArray *kept, GError **error);
