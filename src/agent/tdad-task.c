#include "agent/tdad-task.h"

#include "base/tdad-file.h"
#include "base/tdad-mask.h"
#include "process/tdad-confinement.h"
#include "process/tdad-host.h"
#include "process/tdad-program.h"
#include "process/tdad-search-path.h"
#include "project/tdad-debug-files.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-own-files.h"
#include "runner/tdad-python.h"
#include "store/history/tdad-history.h"
#include <glib/gi18n.h>

/* Templates and commands from the VS Code extension's earlier versions name this one. */
#define SHARED_DONE_FILE TDAD_FOLDER "/AGENT_DONE.md"

/* Where the worktree has its own copy of a folder of the user's checkout, that copy. */
static char *
dup_in_worktree (const TdadTask *self, const char *folder)
{
  g_autofree char *copy = tdad_path_is_within (folder, self->home)
                              ? g_build_filename (self->root, folder + strlen (self->home), NULL)
                              : NULL;

  return g_strdup (copy != NULL && g_file_test (copy, G_FILE_TEST_IS_DIR) ? copy : folder);
}

/* Without these, the agent's own `pytest` would test the user's checkout, and its `pip install`
 * would change the environment that the user has activated. */
static GStrv
dup_python_variables (const TdadTask *self, const TdadProject *project)
{
  g_auto (GStrv) of_tests = tdad_python_dup_variables (project);
  const char *imports = g_environ_getenv (of_tests, "PYTHONPATH");
  const char *activated = tdad_host_getenv ("VIRTUAL_ENV");
  g_autofree char *copy = activated != NULL ? dup_in_worktree (self, activated) : NULL;
  GStrv variables = g_new0 (char *, 1);

  if (g_str_equal (self->home, self->root))
    return variables;
  if (copy != NULL)
    variables = g_environ_setenv (variables, "VIRTUAL_ENV", copy, TRUE);
  /* An environment in the project has been copied, and leads to the worktree by itself. */
  if (imports != NULL && g_environ_getenv (of_tests, "VIRTUAL_ENV") == NULL)
    variables = g_environ_setenv (variables, "PYTHONPATH", imports, TRUE);
  return variables;
}

TdadTask *
tdad_task_new (const char *home, const TdadProject *project, const TdadNode *feature, TdadStep step,
               guint attempt)
{
  TdadTask *self = g_atomic_rc_box_new0 (TdadTask);
  g_autofree char *id = g_strdelimit (g_strdup (feature->id), "/\\", '-');
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%F-%H%M%S");
  g_autofree char *key = tdad_path_normalize (feature->key);

  self->home = g_strdup (home);
  self->root = g_strdup (project->root);
  self->python_variables = dup_python_variables (self, project);
  self->feature_key = g_strdup (feature->key);
  self->feature_title = g_strdup (feature->title);
  self->feature_dir = g_strdup (feature->dir);
  self->step = step;
  self->attempt = attempt;
  if (step == TDAD_STEP_TESTS || step == TDAD_STEP_CHALLENGE)
    self->test_file = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  self->task_file = g_strdup_printf (TDAD_FOLDER "/tasks/%s/NEXT_TASK.md", id);
  self->done_file = g_strdup_printf (TDAD_FOLDER "/tasks/%s/AGENT_DONE.md", id);
  self->log_file = g_strdup_printf (TDAD_FOLDER "/logs/%s/%s-%s-%u.log", key, time,
                                    tdad_step_get_id (step), attempt);
  return self;
}

TdadTask *
tdad_task_new_for_project (const TdadProject *project, TdadStep step, guint attempt)
{
  TdadTask *self = tdad_task_new (project->root, project, project->graph->root, step, attempt);

  g_free (self->feature_title);
  g_free (self->task_file);
  g_free (self->done_file);
  self->feature_title = g_strdup (_("Planning"));
  self->task_file = g_strdup (TDAD_FOLDER "/NEXT_TASK.md");
  self->done_file = g_strdup (SHARED_DONE_FILE);
  return self;
}

TdadTask *
tdad_task_ref (TdadTask *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_task (gpointer data)
{
  TdadTask *self = data;

  g_free (self->home);
  g_free (self->root);
  g_strfreev (self->variables);
  g_strfreev (self->arguments);
  g_strfreev (self->read_only);
  g_strfreev (self->writable);
  g_clear_object (&self->sandbox);
  g_strfreev (self->python_variables);
  g_free (self->feature_key);
  g_free (self->feature_title);
  g_free (self->feature_dir);
  g_free (self->test_file);
  g_free (self->task_file);
  g_free (self->done_file);
  g_free (self->log_file);
}

void
tdad_task_unref (TdadTask *self)
{
  g_atomic_rc_box_release_full (self, clear_task);
}

gboolean
tdad_task_write (const TdadTask *self, const char *prompt, GError **error)
{
  tdad_debug_files_keep_prompt (self->home, self->step, prompt);
  tdad_file_remove_tree (self->root, self->done_file);
  tdad_file_remove_tree (self->root, SHARED_DONE_FILE);
  return tdad_own_files_ignore_local (self->root, error)
         && tdad_file_write_text (self->root, self->task_file, prompt, error)
         && tdad_file_write_text (self->home, self->log_file, "", error);
}

gboolean
tdad_task_confine (TdadTask *self, const char *const *argv, GError **error)
{
  return tdad_confinement_open (
      &(TdadSandboxRequest){ self->root, TDAD_SANDBOX_FOR_AGENT, .agent_argv = argv,
                             .read_only = (const char *const *)self->read_only,
                             .writable = (const char *const *)self->writable },
      &self->sandbox, error);
}

static TdadAnswer *
read_answer (const char *root, const char *path)
{
  g_autofree char *text = tdad_file_read_text (root, path, NULL);
  g_autoptr (TdadMask) mask = text != NULL ? tdad_mask_new (root) : NULL;
  /* Notes go into the history, later prompts and commits. */
  g_autofree char *masked = text != NULL ? tdad_mask_text (mask, text) : NULL;

  return masked != NULL ? tdad_answer_parse (masked) : NULL;
}

TdadAnswer *
tdad_task_read_answer (const TdadTask *self)
{
  TdadAnswer *answer = read_answer (self->root, self->done_file);

  return answer != NULL ? answer : read_answer (self->root, SHARED_DONE_FILE);
}

void
tdad_task_record (const TdadTask *self, const TdadAnswer *answer)
{
  static const char *const outcomes[] = {
    [TDAD_ANSWER_DONE] = "done",           [TDAD_ANSWER_STUCK] = "stuck",
    [TDAD_ANSWER_DISPUTE] = "dispute",     [TDAD_ANSWER_CRASHED] = "crashed",
    [TDAD_ANSWER_TIMED_OUT] = "timed-out", [TDAD_ANSWER_STOPPED] = "stopped",
    [TDAD_ANSWER_LIMITED] = "limited",     [TDAD_ANSWER_NOT_LOGGED_IN] = "not-logged-in",
    [TDAD_ANSWER_OUTAGE] = "limited",      [TDAD_ANSWER_NO_CREDIT] = "no-credit",
  };

  if (answer->agent != NULL)
    tdad_history_add_step (
        self->home,
        &(TdadHistoryStep){ self->feature_key, tdad_step_get_id (self->step), answer->began_at,
                            answer->ended_at, outcomes[answer->kind], self->log_file, answer->agent,
                            self->attempt, answer->input_tokens, answer->output_tokens,
                            answer->cost_usd, .notes = answer->text });
}

/* Prompts name `tdad run`, which must be there even when we run from a build folder. */
static char *
dup_path_variable (const TdadTask *self)
{
  g_autofree char *program = tdad_program_find_own_for_host ("tdad", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;
  g_autofree char *inherited = tdad_search_path_dup ();
  g_auto (GStrv) folders = g_strsplit (inherited, ":", -1);

  for (guint i = 0; folders[i] != NULL; i++) {
    g_autofree char *users = folders[i];
    folders[i] = dup_in_worktree (self, users);
  }

  g_autofree char *path = g_strjoinv (":", folders);
  return g_strconcat ("PATH=", path, folder != NULL ? ":" : NULL, folder, NULL);
}

GStrv
tdad_task_dup_variables (const TdadTask *self)
{
  char *variables[] = {
    g_strconcat ("TDAD_STEP=", tdad_step_get_id (self->step), NULL),
    g_strconcat ("TDAD_FEATURE=", self->feature_key, NULL),
    g_strconcat ("TDAD_FEATURE_DIR=", self->root, "/", self->feature_dir, NULL),
    g_strdup_printf ("TDAD_ATTEMPT=%u", self->attempt),
    g_strconcat ("TDAD_TASK_FILE=", self->root, "/", self->task_file, NULL),
    g_strconcat ("TDAD_DONE_FILE=", self->root, "/", self->done_file, NULL),
    dup_path_variable (self),
    self->test_file != NULL
        ? g_strconcat ("TDAD_TEST_FILE=", self->root, "/", self->test_file, NULL)
        : NULL,
    NULL,
  };

  g_auto (GStrv) own = g_memdup2 (variables, sizeof variables);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  g_strv_builder_addv (all, (const char **)self->python_variables);
  if (self->variables != NULL)
    g_strv_builder_addv (all, (const char **)self->variables);
  g_strv_builder_addv (all, (const char **)own);
  return g_strv_builder_end (all);
}
