#pragma once
#include "agent/tdad-answer.h"
#include "process/tdad-sandbox.h"
#include "project/tdad-project.h"
#include "project/tdad-step.h"

/* One step's assignment for an agent: the file with its prompt, the done file for its answer,
 * its log, and its variables.
 *
 * Make a task, write it with tdad_task_write(), and pass it to tdad_agent_start(). Paths are
 * relative to `root` unless a comment says otherwise. */
typedef struct {
  char *home; /* the user's checkout */
  char *root; /* the copy that the agent works in */
  char *feature_key;
  char *feature_title;
  char *feature_dir;
  TdadStep step;
  guint attempt;   /* from 1, within the step */
  char *test_file; /* in the steps that write tests; else NULL */
  char *task_file;
  char *done_file;
  char *log_file;         /* relative to the home */
  GStrv variables;        /* more for the agent, `NAME=value`; may be set before it starts */
  GStrv arguments;        /* the same, for its command line */
  GStrv python_variables; /* point Python at a worktree; `variables` override them */
  GStrv read_only;        /* these two as in a TdadSandboxRequest; may be set before it starts */
  GStrv writable;
  TdadSandbox *sandbox; /* from tdad_task_confine() until its agent starts; else NULL */
} TdadTask;

TdadTask *tdad_task_new (const char *home, const TdadProject *project, const TdadNode *feature,
                         TdadStep step, guint attempt);

/* For a step on the whole project, in the user's checkout. Its feature's key is "". */
TdadTask *tdad_task_new_for_project (const TdadProject *project, TdadStep step, guint attempt);

TdadTask *tdad_task_ref (TdadTask *self);
void tdad_task_unref (TdadTask *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadTask, tdad_task_unref)

/* Blocks. Writes the task file, and removes earlier answers. */
gboolean tdad_task_write (const TdadTask *self, const char *prompt, GError **error);

/* Blocks. Where programs are confined, starts the sandbox for the agent that @argv starts. */
gboolean tdad_task_confine (TdadTask *self, const char *const *argv, GError **error);

/* NULL if the agent has not answered yet. */
TdadAnswer *tdad_task_read_answer (const TdadTask *self);

/* Blocks. Enters the step in the history, with its time, tokens, cost and log. */
void tdad_task_record (const TdadTask *self, const TdadAnswer *answer);

/* The variables that the agent gets: those of the task, TDAD_* and PATH, as `NAME=value`. */
GStrv tdad_task_dup_variables (const TdadTask *self);
