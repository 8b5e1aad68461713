#include "runner/tdad-check-command.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "process/tdad-confinement.h"
#include "process/tdad-environment.h"
#include "project/tdad-feature-files.h"
#include "runner/compiled/tdad-cargo-run.h"
#include "runner/tdad-check-failures.h"
#include "runner/tdad-python.h"
#include "runner/tdad-run-folder.h"
#include "runner/tdad-slot-variables.h"
#include "runner/tdad-test-hooks.h"
#include "stack/tdad-node-package.h"
#include "stack/tdad-scripts.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_OUTPUT_BYTES ((gsize)8 * 1024 * 1024)
/* A whole suite or build gets this many times as long as one feature's tests. */
#define TIMEOUT_FACTOR 6
/* A shell adds the number of the signal to this. */
#define KILLED_EXIT_CODE 128
#define NOT_FOUND_EXIT_CODE 127
#define PNPM_RUN "pnpm run "
#define LINTS "lint|format|fmt|check|style|tsc|prettier|ruff|black|flake8|mypy"

typedef struct {
  const TdadProject *project;
  gboolean is_scratch;
  TdadWaiter *waiter;
  const char *const *variables;
  TdadOutputFunc on_output; /* masks; may be NULL */
  gpointer output_data;
  TdadMask *mask;
  GHashTable *done;  /* folder and step, so that a test script which calls the linter skips it */
  GString *captured; /* of the step that is running */
  gboolean could_not_run; /* the last step timed out, or its program is missing */
} Runner;

static void
free_result (gpointer data)
{
  TdadCheckResult *result = data;

  g_free (result->name);
  g_free (result->line);
  g_free (result->output);
  g_ptr_array_unref (result->failures);
  g_free (result);
}

GPtrArray *
tdad_check_results_new (void)
{
  return g_ptr_array_new_with_free_func (free_result);
}

static TdadCheckResult *
add_result (GPtrArray *results, const char *name)
{
  TdadCheckResult *result = g_new0 (TdadCheckResult, 1);

  result->name = g_strdup (name);
  result->output = g_strdup ("");
  result->failures = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (results, result);
  return result;
}

static void
capture (GBytes *bytes, gpointer data)
{
  Runner *self = data;

  tdad_text_keep_tail (self->captured, bytes, MAX_OUTPUT_BYTES);
  if (self->on_output != NULL)
    self->on_output (bytes, self->output_data);
}

/* A link of a script runs without its package manager, which would put these on the PATH. */
static GStrv
add_package_programs (GStrv variables, const char *folder)
{
  g_autofree char *above = g_path_get_dirname (folder);
  g_autofree char *programs = g_build_filename (folder, "node_modules/.bin", NULL);

  if (!tdad_file_exists (folder, ".git") && !g_str_equal (above, folder))
    variables = add_package_programs (variables, above);
  return g_file_test (programs, G_FILE_TEST_IS_DIR)
             ? tdad_environment_prepend (variables, "PATH", ":", programs)
             : variables;
}

/* The same failure must read the same in every copy of the project. */
static char *
dup_captured (const Runner *self)
{
  g_autofree char *top = tdad_file_find_upwards (self->project->root, ".git");
  g_autofree char *text = tdad_text_from_output (self->captured->str, self->captured->len);
  g_autoptr (GString) output = g_string_new (text);
  const char *places[] = { self->project->root, top };

  for (guint i = 0; i < G_N_ELEMENTS (places) && places[i] != NULL; i++) {
    g_autofree char *prefix = g_strconcat (places[i], "/", NULL);
    g_string_replace (output, prefix, "", 0);
    g_string_replace (output, places[i], ".", 0);
  }
  return tdad_mask_text (self->mask, output->str);
}

/* Returns its output if it failed, ending with a line on how; else NULL. */
static char *
run_command (Runner *self, const char *folder, const char *step)
{
  guint seconds = self->project->config->test_timeout_seconds * TIMEOUT_FACTOR;
  g_auto (GStrv) variables = tdad_cargo_set_build_folder (
      add_package_programs (g_strdupv ((GStrv)self->variables), folder), folder);
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadProcess) process
      = tdad_process_start (&(TdadLaunch){ .argv = (const char *[]){ "/bin/sh", "-c", step, NULL },
                                           .folder = folder,
                                           .variables = (const char *const *)variables },
                            &error);

  if (process == NULL)
    return g_strdup (error->message);

  g_string_truncate (self->captured, 0);
  tdad_process_forward_output (process, capture, self);

  TdadWaitEnd end = tdad_waiter_wait (self->waiter, process, seconds * (gint64)1000);
  tdad_waiter_finish (self->waiter, process);
  self->could_not_run
      = end == TDAD_WAIT_TIMED_OUT || tdad_process_get_exit_code (process) == NOT_FOUND_EXIT_CODE;
  if (end == TDAD_WAIT_DONE && tdad_process_get_exit_code (process) == 0)
    return NULL;

  if (end == TDAD_WAIT_TIMED_OUT)
    g_string_append_printf (self->captured, "\nerror: `%s` did not end within %u s", step, seconds);
  else if (tdad_process_get_exit_code (process) > KILLED_EXIT_CODE)
    g_string_append_printf (self->captured, "\n`%s` was killed, with exit code %d", step,
                            tdad_process_get_exit_code (process));
  else
    g_string_append_printf (self->captured, "\n`%s` failed with exit code %d", step,
                            tdad_process_get_exit_code (process));
  return dup_captured (self);
}

/* As run_command(), but continues where pnpm has stopped at the first package that failed, since an
 * old failure there would hide new ones in the others. Only the first run can tell whether the step
 * failed: told to continue, `pnpm run` exits with 0 whatever its script does. */
static char *
run_step (Runner *self, const char *folder, const char *step)
{
  g_autofree char *output = run_command (self, folder, step);

  if (output == NULL || strstr (output, "ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL") == NULL
      || g_cancellable_is_cancelled (tdad_waiter_get_cancellable (self->waiter)))
    return g_steal_pointer (&output);

  /* `pnpm run` does not pass the setting on, so the script's text has to run in its place. */
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  const char *script = g_str_has_prefix (step, PNPM_RUN)
                           ? tdad_json_get_string (tdad_json_get_object (package, "scripts"),
                                                   step + strlen (PNPM_RUN))
                           : NULL;
  g_autofree char *going_on
      = g_strconcat ("export npm_config_bail=false; ", script != NULL ? script : step, NULL);
  g_free (run_command (self, folder, going_on));

  g_autofree char *of_all = dup_captured (self);
  g_autoptr (GPtrArray) failures = tdad_check_failures_parse (of_all);
  return failures->len > 0 ? g_steal_pointer (&of_all) : g_steal_pointer (&output);
}

/* Moves the features' test files into @shelf, or back. Returns how many it moved. */
static guint
move_feature_tests (const TdadProject *project, GPtrArray *paths, const TdadRunFolder *shelf,
                    gboolean back)
{
  guint count = 0;

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *file = g_build_filename (project->root, paths->pdata[i], NULL);
    g_autofree char *aside
        = g_strdup_printf ("%s/%s/%u", project->root, tdad_run_folder_get_path (shelf), i);
    count += (back ? g_rename (aside, file) : g_rename (file, aside)) == 0;
  }
  return count;
}

static GPtrArray *
list_feature_tests (const TdadProject *project)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    if (node->kind == TDAD_NODE_FEATURE)
      g_ptr_array_add (paths, tdad_feature_find_file (project, node, TDAD_FILE_TEST));
  }
  return paths;
}

static char *
run_test_step (Runner *self, const char *folder, const char *step)
{
  g_autoptr (GPtrArray) paths = list_feature_tests (self->project);
  g_autoptr (TdadRunFolder) shelf
      = self->is_scratch ? tdad_run_folder_new (self->project->root, NULL) : NULL;
  guint hidden = shelf != NULL ? move_feature_tests (self->project, paths, shelf, FALSE) : 0;
  g_autofree char *output = run_step (self, folder, step);

  if (hidden > 0)
    move_feature_tests (self->project, paths, shelf, TRUE);
  if (output == NULL)
    return NULL;

  g_autoptr (GPtrArray) failures = tdad_check_failures_parse (output);
  if (failures->len == 0 && tdad_check_output_has_no_tests (output))
    return NULL;
  /* With no failed test, the suite may have missed those files: by name, or for its coverage.
   * Compiled tests may use what they declare. */
  return hidden > 0 && (failures->len == 0 || tdad_check_output_has_broken_build (output))
             ? run_step (self, folder, step)
             : g_steal_pointer (&output);
}

/* The tests of a feature that is not built yet keep a compiler from looking at the others. */
static char *
run_without_unbuilt_tests (Runner *self, const char *folder, const char *step)
{
  g_autofree char *output = run_step (self, folder, step);
  g_autoptr (GPtrArray) paths
      = output != NULL && self->is_scratch ? list_feature_tests (self->project) : NULL;

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (!tdad_check_output_blames_missing_name (output, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);

  g_autoptr (TdadRunFolder) shelf
      = paths != NULL && paths->len > 0 ? tdad_run_folder_new (self->project->root, NULL) : NULL;
  if (shelf == NULL || move_feature_tests (self->project, paths, shelf, FALSE) == 0)
    return g_steal_pointer (&output);

  char *without = run_without_unbuilt_tests (self, folder, step);
  move_feature_tests (self->project, paths, shelf, TRUE);
  return without;
}

/* Returns whether the later steps should still run. A step that fails for an unknown reason may
 * have been meant to guard or prepare them. */
static gboolean
take_failure (TdadCheckResult *result, const char *step, const char *output)
{
  GPtrArray *failures = tdad_check_failures_parse (output);
  gboolean is_known = failures->len > 0;
  g_autofree char *earlier = result->output;
  g_autofree char *evidence = tdad_check_output_dup_without_passes (output);

  result->output = g_strconcat (earlier, earlier[0] != '\0' ? "\n\n" : "", evidence, NULL);
  g_ptr_array_extend_and_steal (result->failures, failures);
  if (!is_known)
    g_ptr_array_extend_and_steal (result->failures,
                                  tdad_check_failures_guess (output, result->kind));
  if (result->failures->len == 0)
    g_ptr_array_add (result->failures, g_strdup (step));
  return is_known || g_regex_match_simple (LINTS, step, 0, 0);
}

static void
run_steps (Runner *self, const TdadCheck *check, TdadCheckResult *result)
{
  g_autofree char *folder = g_canonicalize_filename (check->folder, self->project->root);
  /* Yarn's Plug'n'Play has no folder of programs, so its scripts must run whole. */
  g_autoptr (JsonObject) package = tdad_node_package_is_plug_and_play (folder)
                                       ? NULL
                                       : tdad_json_read (folder, "package.json", NULL);
  g_autoptr (GPtrArray) steps
      = tdad_scripts_list_steps (tdad_json_get_object (package, "scripts"), check->command);

  for (guint i = 0; i < steps->len; i++) {
    const char *step = steps->pdata[i];

    if (g_cancellable_is_cancelled (tdad_waiter_get_cancellable (self->waiter)))
      return;
    if (!g_hash_table_add (self->done, g_strconcat (folder, "\n", step, NULL))
        && g_regex_match_simple (LINTS "|build", step, 0, 0))
      continue;

    g_autofree char *output = check->kind == TDAD_CHECK_TEST
                                  ? run_test_step (self, folder, step)
                                  : run_without_unbuilt_tests (self, folder, step);
    result->could_not_run |= output != NULL && self->could_not_run;
    if (output != NULL && !take_failure (result, step, output))
      return;
  }
}

static void
run_between_hooks (Runner *self, const TdadCheck *check, TdadCheckResult *result)
{
  TdadTestHooks hooks
      = { self->project, self->waiter, self->variables, self->on_output, self->output_data, NULL };
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;

  if (tdad_test_hooks_begin (&hooks, &output, &error)) {
    run_steps (self, check, result);
  } else {
    g_autofree char *all = g_strjoin ("\n", error->message, output, NULL);
    g_autofree char *masked = tdad_mask_text (self->mask, all);
    take_failure (result, "test.before", masked);
  }
  tdad_test_hooks_end (&hooks);
}

static GStrv
dup_variables (const TdadProject *project, const TdadRunOptions *options)
{
  /* As on a CI server, where no tool watches, asks or reuses a server. The last keeps pytest from
   * stopping at an old failure. */
  static const char *const ours[][2]
      = { { "CI", "true" },
          { "NO_COLOR", "1" },
          { "npm_config_update_notifier", "false" },
          { "PYTEST_ADDOPTS", "--maxfail=0 --continue-on-collection-errors -rfE" } };
  GStrv variables = tdad_python_dup_variables (project);
  g_auto (GStrv) slot = options->variables != NULL ? g_strdupv ((GStrv)options->variables)
                                                   : tdad_slot_dup_own_variables (project->config);

  for (guint i = 0; i < G_N_ELEMENTS (ours); i++)
    variables = g_environ_setenv (variables, ours[i][0], ours[i][1], TRUE);
  for (guint i = 0; slot[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (slot[i], "=", 2);
    variables = g_environ_setenv (variables, parts[0], parts[1], TRUE);
  }
  return variables;
}

GPtrArray *
tdad_checks_run (const TdadProject *project, gboolean is_scratch, const TdadRunOptions *options,
                 GError **error)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  g_autoptr (GPtrArray) results = tdad_check_results_new ();

  if (checks->len == 0)
    return g_steal_pointer (&results);

  g_autoptr (TdadConfinementScope) sandbox = tdad_confinement_enter_tests (project->root, error);
  if (sandbox == NULL)
    return NULL;

  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (options->cancel);
  g_auto (GStrv) variables = dup_variables (project, options);
  g_autoptr (TdadMask) mask = tdad_mask_new (project->root);
  g_autoptr (GHashTable) done = tdad_text_set_new ();
  g_autoptr (GString) captured = g_string_new (NULL);
  g_autoptr (TdadMaskStream) stream
      = options->on_output != NULL
            ? tdad_mask_stream_new (project->root, options->on_output, options->output_data)
            : NULL;
  Runner runner = { .project = project,
                    .is_scratch = is_scratch,
                    .waiter = waiter,
                    .variables = (const char *const *)variables,
                    .on_output = stream != NULL ? tdad_mask_stream_write : NULL,
                    .output_data = stream,
                    .mask = mask,
                    .done = done,
                    .captured = captured };

  for (guint i = 0; i < checks->len; i++) {
    const TdadCheck *check = checks->pdata[i];
    TdadCheckResult *result = add_result (results, check->name);
    g_autofree char *line = tdad_check_dup_line (check);

    result->kind = check->kind;
    result->line = tdad_mask_text (mask, line);
    if (check->kind == TDAD_CHECK_TEST)
      run_between_hooks (&runner, check, result);
    else
      run_steps (&runner, check, result);
    if (g_cancellable_set_error_if_cancelled (options->cancel, error))
      return NULL;
  }
  return g_steal_pointer (&results);
}

gboolean
tdad_check_results_have_failure (GPtrArray *results)
{
  for (guint i = 0; i < results->len; i++)
    if (((TdadCheckResult *)results->pdata[i])->failures->len > 0)
      return TRUE;
  return FALSE;
}

JsonObject *
tdad_check_results_to_json (GPtrArray *results)
{
  JsonObject *json = json_object_new ();

  for (guint i = 0; i < results->len; i++) {
    const TdadCheckResult *result = results->pdata[i];
    JsonArray *failures = tdad_json_ensure_array (json, result->name);

    for (guint j = 0; j < result->failures->len; j++)
      json_array_add_string_element (failures, result->failures->pdata[j]);
  }
  return json;
}

GPtrArray *
tdad_check_results_from_json (JsonObject *json)
{
  g_autoptr (GList) names = json != NULL ? json_object_get_members (json) : NULL;
  GPtrArray *results = tdad_check_results_new ();

  for (GList *name = names; name != NULL; name = name->next) {
    TdadCheckResult *result = add_result (results, name->data);
    g_auto (GStrv) failures = tdad_json_dup_strings (json, name->data);

    for (guint i = 0; failures[i] != NULL; i++)
      g_ptr_array_add (result->failures, g_strdup (failures[i]));
  }
  return results;
}
