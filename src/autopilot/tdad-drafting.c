#include "autopilot/tdad-drafting.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-settings.h"
#include "git/tdad-git.h"
#include "process/tdad-run-lock.h"
#include "project/tdad-app-spec.h"
#include "project/tdad-commit-text.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-own-files.h"
#include "prompt/tdad-project-prompt.h"
#include "proof/tdad-blob-store.h"
#include "runner/tdad-runner.h"
#include "sandbox/tdad-agent-access.h"
#include "setup/tdad-init.h"
#include "stack/tdad-file-role.h"
#include "workspace/tdad-commits.h"
#include "workspace/tdad-repository.h"
#include "workspace/tdad-withheld.h"
#include "workspace/worktree/tdad-dependencies.h"
#include <errno.h>
#include <glib/gi18n.h>

#define MAX_FAULTS 20

TdadDrafting *
tdad_drafting_new (const char *root, const char *spec_file, const char *agent)
{
  TdadDrafting *self = g_new0 (TdadDrafting, 1);

  self->root = g_strdup (root);
  self->spec_file = g_strdup (spec_file);
  self->agent = g_strdup (agent);
  return self;
}

void
tdad_drafting_free (TdadDrafting *self)
{
  g_clear_pointer (&self->lock, tdad_run_lock_release);
  g_free (self->root);
  g_free (self->spec_file);
  g_free (self->agent);
  g_free (self->faults);

  g_clear_pointer (&self->preset, tdad_preset_free);
  g_clear_pointer (&self->config, json_object_unref);
  g_clear_pointer (&self->before, tdad_snapshot_free);
  g_clear_pointer (&self->uncommitted, g_ptr_array_unref);
  g_clear_pointer (&self->task, tdad_task_unref);
  g_free (self);
}

static char *
read_spec (const TdadDrafting *self, GError **error)
{
  g_autofree char *real = realpath (self->spec_file, NULL);

  if (real == NULL) {
    tdad_fail_invalid (error, "%s: %s", self->spec_file, g_strerror (errno));
    return NULL;
  }

  g_autofree char *folder = g_path_get_dirname (real);
  g_autofree char *name = g_path_get_basename (real);
  g_autofree char *spec = tdad_file_read_text (folder, name, error);
  g_autofree char *kept = tdad_file_read_text (self->root, TDAD_SPEC_FILE, NULL);
  if (spec != NULL && tdad_text_is_blank (spec))
    tdad_fail_invalid (error, "%s: %s", name, _("the file is empty"));
  else if (spec != NULL && tdad_file_exists (self->root, TDAD_SPEC_FILE)
           && g_strcmp0 (kept, spec) != 0)
    tdad_fail_invalid (
        error, _("%s already contains another spec; move that file away, or pass it to --spec"),
        TDAD_SPEC_FILE);
  else
    return g_steal_pointer (&spec);
  return NULL;
}

/* A folder that has code but no repository is left that way: what to commit is the user's choice.
 */
static gboolean
prepare_git (TdadDrafting *self, GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_text_set_list (self->before->versions);
  gboolean has_code = FALSE;

  for (guint i = 0; i < paths->len; i++)
    has_code |= tdad_path_is_code (paths->pdata[i])
                && !tdad_path_is_within (paths->pdata[i], TDAD_FOLDER);
  if (!tdad_git_check_opens (self->root, error))
    return FALSE;
  if (!has_code && !tdad_git_is_repository (self->root))
    g_free (tdad_git_run (self->root, NULL, "init", "--quiet", "--initial-branch=main", NULL));
  return !tdad_git_is_repository (self->root)
         || (tdad_git_check_can_commit (self->root, error)
             && tdad_git_check_can_sign (self->root, cancel, error)
             && (self->uncommitted = tdad_git_list_changed (self->root, error)) != NULL);
}

static gboolean
choose_agent (TdadDrafting *self, const TdadProject *project, GError **error)
{
  g_clear_pointer (&self->preset, tdad_preset_free);
  self->preset = tdad_preset_choose_for_step (project, &(TdadAgentChoice){ .id = self->agent },
                                              TDAD_STEP_BLUEPRINT, error);
  return self->preset != NULL;
}

gboolean
tdad_drafting_set_up (TdadDrafting *self, GCancellable *cancel, GError **error)
{
  g_autofree char *spec = read_spec (self, error);
  g_autoptr (TdadProject) project = spec != NULL ? tdad_project_load (self->root) : NULL;

  /* This only checks that the agent is installed. Its permissions are chosen later, because they
   * depend on the sandbox. */
  if (spec == NULL || !tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error)
      || (self->preset = tdad_preset_choose_for_step (
              project, &(TdadAgentChoice){ .id = self->agent, .permissions = "bypass" },
              TDAD_STEP_BLUEPRINT, error))
             == NULL
      || !tdad_init_project (self->root, self->agent, error)
      || !tdad_own_files_ignore_local (self->root, error)
      || (self->lock = tdad_run_lock_take (self->root, error)) == NULL)
    return FALSE;
  self->timeout_seconds = project->config->agent_timeout_seconds;
  self->max_attempts = project->config->max_fixes + 1;
  return (tdad_file_exists (self->root, TDAD_SPEC_FILE)
          || tdad_file_write_text (self->root, TDAD_SPEC_FILE, spec, error))
         && (self->config = tdad_json_read (self->root, TDAD_CONFIG_FILE, error)) != NULL
         && (self->before = tdad_snapshot_take (self->root, NULL, error)) != NULL
         && prepare_git (self, cancel, error);
}

/* The planning agent may configure tests and servers. The settings that say which agent runs, and
 * what it may do, are restored to the user's. */
static gboolean
restore_users_settings (TdadDrafting *self, GError **error)
{
  static const char *const sections[] = { "agent", "autopilot", "landing", "sandbox" };
  g_autoptr (JsonObject) config = tdad_json_read (self->root, TDAD_CONFIG_FILE, NULL);

  if (config == NULL && tdad_file_exists (self->root, TDAD_CONFIG_FILE))
    return TRUE;
  if (config == NULL)
    config = json_object_new ();
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    if (json_object_has_member (self->config, sections[i]))
      json_object_set_member (config, sections[i],
                              json_object_dup_member (self->config, sections[i]));
    else
      json_object_remove_member (config, sections[i]);
  }

  return tdad_settings_replace (self->root, config, error);
}

/* A proof file written by the planning agent would let tests count without being seen red. */
static gboolean
remove_new_proofs (TdadDrafting *self, GError **error)
{
  g_autoptr (TdadSnapshot) now = tdad_snapshot_take (self->root, NULL, error);
  g_autoptr (GPtrArray) changed = now != NULL ? tdad_snapshot_compare (self->before, now) : NULL;
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();

  for (guint i = 0; changed != NULL && i < changed->len; i++) {
    const char *path = changed->pdata[i];
    gboolean is_unwanted = tdad_path_is_proof (path)
                           || (g_str_equal (tdad_snapshot_get (now, path), TDAD_VERSION_REPOSITORY)
                               && !g_str_equal (path, ".git"));

    if (is_unwanted && !tdad_blob_store_set_aside (self->root, aside, self->root, path, error))
      return FALSE;
  }
  return changed != NULL;
}

static void
find_graph_faults (const TdadProject *project, GPtrArray *faults)
{
  for (guint i = 0; i < project->problems->len; i++) {
    const TdadProblem *problem = project->problems->pdata[i];
    g_ptr_array_add (faults, g_strdup_printf ("%s: %s", problem->file, problem->message));
  }
  if (g_hash_table_size (project->graph->features) == 0)
    g_ptr_array_add (faults, g_strdup_printf (_("the plan in %s has no feature"),
                                              project->graph->root->workflow_file));
  for (guint i = 1; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    if (node->kind == TDAD_NODE_FEATURE && tdad_text_is_blank (node->description))
      g_ptr_array_add (faults, g_strdup_printf (_("%s: “%s” has no description"),
                                                node->parent->workflow_file, node->key));
  }
}

static gboolean
has_browser_tests (const TdadProject *project)
{
  gboolean has_any = FALSE;

  for (guint i = 0;
       tdad_config_get_runner (project->config)->is_end_to_end && i < project->graph->nodes->len;
       i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    has_any |= node->kind == TDAD_NODE_FEATURE
               && g_strv_contains (tdad_project_get_layers (project, node), "ui");
  }
  return has_any;
}

static void
find_skeleton_faults (const TdadProject *project, GCancellable *cancel, GPtrArray *faults)
{
  g_autoptr (GError) error = NULL;

  /* The agent may not have been allowed to install what it declared. */
  if (!tdad_runner_check (project, NULL)
      && tdad_dependencies_install (project->root, project->root, project->config, NULL, cancel,
                                    &error))
    tdad_runner_check (project, &error);
  if (error != NULL)
    g_ptr_array_add (faults, g_strdup (error->message));
  if (project->config->servers->len == 0 && has_browser_tests (project)
      && !tdad_file_exists (project->root, TDAD_FOLDER "/playwright.config.js"))
    g_ptr_array_add (faults, g_strdup_printf (_("%s: browser tests need a server under “servers”, "
                                                "even if its code is not written yet"),
                                              TDAD_CONFIG_FILE));
}

/* The user's own files are not checked here, because the agent should not change them. If they
 * contain a secret, they are left out of the commit. */
static void
find_pasted_secrets (TdadDrafting *self, GPtrArray *faults)
{
  g_autoptr (GPtrArray) paths
      = self->uncommitted != NULL ? tdad_git_list_changed (self->root, NULL) : NULL;

  if (paths == NULL)
    return;
  for (guint i = paths->len; i-- > 0;)
    if (g_str_equal (paths->pdata[i], TDAD_SPEC_FILE) || tdad_own_files_is_local (paths->pdata[i])
        || g_ptr_array_find_with_equal_func (self->uncommitted, paths->pdata[i], g_str_equal, NULL))
      g_ptr_array_remove_index (paths, i);

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (self->root, self->root, paths);
  g_autofree char *pasted = tdad_withheld_describe_pasted (withheld);
  if (pasted != NULL)
    g_ptr_array_add (faults, g_strdup_printf (_("secrets must not be committed, so read them from "
                                                "the environment instead: %s"),
                                              pasted));
}

static void
find_faults (TdadDrafting *self, GCancellable *cancel)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->root);
  g_autoptr (GPtrArray) faults = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  find_pasted_secrets (self, faults);
  find_graph_faults (project, faults);
  if (tdad_problems_check (project->problems, TDAD_CONFIG_FILE, NULL))
    find_skeleton_faults (project, cancel, faults);
  g_ptr_array_set_size (faults, MIN (faults->len, MAX_FAULTS));
  self->n_features = g_hash_table_size (project->graph->features);
  g_free (self->faults);
  self->faults = faults->len > 0 ? g_strjoinv ("\n", (GStrv)faults->pdata) : NULL;
}

static char *
write_message (const TdadDrafting *self)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  g_ptr_array_add (
      parts,
      g_strdup (
          "TDAD builds the features of " TDAD_SPEC_FILE
          " one by one, from the plan in .tdad/. This is the skeleton in which their tests run."));
  tdad_withheld_mention (self->root, NULL, parts);

  g_autofree char *why = g_strjoinv ("\n\n", (GStrv)parts->pdata);
  return tdad_commit_text_format (
      &(TdadCommitText){ "chore", .summary = "plan the features and set up the project",
                         .why = why },
      self->root);
}

static gboolean
commit (TdadDrafting *self, GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) paths = self->uncommitted != NULL
                                    ? tdad_list_committable (self->root, NULL, error)
                                    : g_ptr_array_new ();

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;) {
    const char *path = paths->pdata[i];
    if (!tdad_path_is_within (path, TDAD_FOLDER) && !g_str_equal (path, TDAD_SPEC_FILE)
        && g_ptr_array_find_with_equal_func (self->uncommitted, path, g_str_equal, NULL))
      g_ptr_array_remove_index (paths, i);
  }
  if (paths == NULL || paths->len == 0)
    return paths != NULL;

  g_autofree char *message = write_message (self);
  return tdad_commit_sparing_tests (self->root, self->root, paths, message, cancel, error);
}

static gboolean
write_task (TdadDrafting *self, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->root);
  g_autoptr (JsonObject) inputs = json_object_new ();

  if (!choose_agent (self, project, error))
    return FALSE;
  self->task = tdad_task_new_for_project (project, TDAD_STEP_BLUEPRINT, ++self->attempt);
  json_object_set_string_member (inputs, "mode", "architecture");
  json_object_set_string_member (inputs, "documentationContext", "- `" TDAD_SPEC_FILE "`");
  json_object_set_boolean_member (inputs, "withSkeleton", TRUE);
  json_object_set_string_member (inputs, "faults", self->faults);

  g_autofree char *prompt = tdad_project_prompt_build (self->root, TDAD_PROJECT_PROMPT_BLUEPRINT,
                                                       inputs, self->task->done_file, error);
  return prompt != NULL && tdad_task_write (self->task, prompt, error);
}

static gboolean
fail_plan (GError **error, const char *heading, const char *detail)
{
  g_autofree char *message = g_strconcat (heading, "\n", detail, NULL);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
  return FALSE;
}

gboolean
tdad_drafting_advance (TdadDrafting *self, const TdadAnswer *answer, GCancellable *cancel,
                       GError **error)
{
  if (answer != NULL)
    tdad_task_record (self->task, answer);
  g_clear_pointer (&self->task, tdad_task_unref);
  if (answer == NULL)
    return write_task (self, error);
  if (!restore_users_settings (self, error) || !remove_new_proofs (self, error)
      || g_cancellable_set_error_if_cancelled (cancel, error))
    return FALSE;
  if (answer->kind == TDAD_ANSWER_STUCK || answer->kind == TDAD_ANSWER_DISPUTE)
    return fail_plan (error, _("the agent is stuck:"), answer->text);

  find_faults (self, cancel);
  if (self->faults == NULL && !tdad_answer_kind_is_unavailable (answer->kind))
    return tdad_app_spec_mark_planned (self->root, error) && commit (self, cancel, error);

  g_autofree char *cause
      = answer->kind == TDAD_ANSWER_NOT_LOGGED_IN
            ? tdad_agent_access_explain_login ((const char *const *)self->preset->argv, "/")
            : NULL;
  if (cause != NULL)
    return tdad_fail_cannot_run (error, "%s\n%s", answer->text, cause);
  if (answer->kind != TDAD_ANSWER_DONE)
    return tdad_fail_cannot_run (error, "%s", answer->text);
  if (self->attempt >= self->max_attempts)
    return fail_plan (
        error, _("the plan still has problems; fix them yourself, or run this command again:"),
        self->faults);
  return write_task (self, error);
}
