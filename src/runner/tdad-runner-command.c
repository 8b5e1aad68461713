#include "runner/tdad-runner-command.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "stack/tdad-node-package.h"
#include "stack/tdad-test-home.h"
#include <glib/gi18n.h>

static gboolean
check_own_command (const char *command, GError **error)
{
  if (command == NULL || strstr (command, "{report}") == NULL)
    return tdad_fail_cannot_run (
        error,
        _("%s: set test.command to a command that runs {file} and writes JUnit XML to {report}"),
        TDAD_CONFIG_FILE);
  return TRUE;
}

static GStrv
parse_command (const char *command, GError **error)
{
  g_auto (GStrv) argv = NULL;

  if (!g_shell_parse_argv (command, NULL, &argv, error)) {
    g_prefix_error (error, "%s: test.command: ", TDAD_CONFIG_FILE);
    return NULL;
  }
  for (guint i = 0; argv[i] != NULL; i++) {
    if (g_regex_match_simple ("^(\\|\\|?|&&|;|2?>.*)$", argv[i], 0, 0)) {
      tdad_fail_cannot_run (error,
                            _("%s: test.command runs without a shell; put “%s” in a script, or "
                              "inside `sh -c '…'`"),
                            TDAD_CONFIG_FILE, argv[i]);
      return NULL;
    }
  }
  return g_steal_pointer (&argv);
}

/* @folder is absolute. */
static GStrv
find_command_in (const TdadProject *project, const char *folder, GError **error)
{
  const TdadRunnerKind *kind = tdad_config_get_runner (project->config);
  const char *command = project->config->test_command;

  if (tdad_runner_kind_needs_command (kind) && !check_own_command (command, error))
    return NULL;
  if (command != NULL)
    return parse_command (command, error);
  return kind->command.find (kind, folder, error);
}

GStrv
tdad_runner_find_command (const TdadProject *project, GError **error)
{
  return find_command_in (project, project->root, error);
}

static const char *
find_coverage_provider (const TdadProject *project)
{
  const TdadRunnerCommand *command = &tdad_config_get_runner (project->config)->command;

  return command->find_coverage_provider != NULL ? command->find_coverage_provider (project->root)
                                                 : NULL;
}

gboolean
tdad_runner_can_cover (const TdadProject *project)
{
  return find_coverage_provider (project) != NULL;
}

/* A test that is kept elsewhere may go by another package's config. */
gboolean
tdad_runner_can_share (const TdadProject *project, const char *file)
{
  const char *command = project->config->test_command;

  return tdad_config_get_runner (project->config)->command.shares_process
         && tdad_path_is_within (file, TDAD_FOLDER)
         && (command == NULL || strstr (command, "{file}") == NULL);
}

static gboolean
write_into (const char *root, const char *folder, const char *name, const char *text,
            GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return tdad_file_write_text (root, path, text, error);
}

/* See resources/runners/report.cjs. */
static char *
format_plan (const TdadProject *project, const TdadRunnerStart *start, const char *const *files,
             const char *covered_tests)
{
  g_autofree char *home = g_canonicalize_filename (start->home, project->root);
  g_autofree char *config
      = start->config != NULL ? g_build_filename (project->root, start->config, NULL) : NULL;
  g_autoptr (JsonObject) plan = json_object_new ();

  json_object_set_string_member (plan, "root", project->root);
  json_object_set_string_member (plan, "home", home);
  json_object_set_string_member (plan, "config", config);
  for (guint i = 0; files[i] != NULL; i++) {
    g_autofree char *absolute = g_build_filename (project->root, files[i], NULL);

    if (i == 0)
      json_object_set_string_member (plan, "file", absolute);
    json_array_add_string_element (tdad_json_ensure_array (plan, "files"), absolute);
  }
  json_object_set_string_member (plan, "coveredTests", covered_tests);
  json_object_set_string_member (plan, "coverageProvider", find_coverage_provider (project));
  return tdad_json_format (plan);
}

static gboolean
write_scripts (const char *root, const TdadRunnerKind *kind, const char *folder, GError **error)
{
  for (const char *const *name = kind->command.resources; *name != NULL; name++) {
    g_autofree char *resource = g_strconcat ("resources/runners/", *name, NULL);
    if (!write_into (root, folder, *name, tdad_resource_get_text (resource), error))
      return FALSE;
  }
  return TRUE;
}

/* As a command that starts in @from names it. Both are relative to the root. */
static char *
dup_from (const char *from, const char *path)
{
  return from[0] != '\0' ? tdad_path_for_import (from, path) : g_strdup (path);
}

/* Adds the runner's options for a command that starts in the folder @from. */
static void
add_options (GPtrArray *argv, const TdadProject *project, const TdadRunnerStart *start,
             const char *from, const char *const *files)
{
  const char *command = project->config->test_command;
  g_autofree char *run = g_build_filename (project->root, start->folder, NULL);
  g_autofree char *relative_run = dup_from (from, start->folder);
  g_autofree char *config = g_build_filename (project->root, start->config, NULL);
  gboolean needs_config
      = start->config != NULL && (command == NULL || strstr (command, "--config") == NULL);

  for (const char *const *option = tdad_config_get_runner (project->config)->command.options;
       *option != NULL; option++) {
    if (!needs_config && strstr (*option, "{config}") != NULL)
      continue;
    for (guint i = 0; i == 0 || (files[i] != NULL && strstr (*option, "{path}") != NULL); i++) {
      g_autofree char *file = dup_from (from, files[i]);
      g_autofree char *path = g_build_filename (project->root, files[i], NULL);

      g_ptr_array_add (argv, tdad_text_fill (*option, "file", file, "path", path, "run", run,
                                             "folder", relative_run, "config", config, NULL));
    }
  }
}

GStrv
tdad_runner_prepare (const TdadProject *project, const char *folder, const char *const *files,
                     const char *covered_tests, GStrv *variables, char **start_in, GError **error)
{
  const TdadRunnerKind *kind = tdad_config_get_runner (project->config);
  g_autofree char *home = tdad_test_home_find (kind, project->root, files[0]);
  g_autofree char *config = tdad_test_home_dup_config (kind, project->root, home);
  g_autofree char *absolute_home = g_canonicalize_filename (home, project->root);
  gboolean is_esm = home[0] != '\0' ? tdad_node_package_is_esm (absolute_home) : project->is_esm;
  TdadRunnerStart start = { project->root, folder, is_esm, home, config };
  /* A test.command is written for the root. */
  const char *from = project->config->test_command != NULL ? "" : home;
  g_autofree char *absolute_from = g_canonicalize_filename (from, project->root);
  g_auto (GStrv) command = find_command_in (project, absolute_from, error);
  g_autofree char *plan = format_plan (project, &start, files, covered_tests);
  g_autofree char *report = g_build_filename (project->root, folder, TDAD_JUNIT_FILE, NULL);

  if (command == NULL || !write_into (project->root, folder, "plan.json", plan, error)
      || !write_scripts (project->root, kind, folder, error))
    return NULL;
  if (kind->command.prepare != NULL && !kind->command.prepare (&start, variables, error))
    return NULL;

  GPtrArray *argv = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (char **part = command; *part != NULL; part++)
    if (g_strcmp0 (*part, kind->command.dropped) != 0)
      g_ptr_array_add (argv, tdad_text_fill (*part, "file", files[0], "report", report, NULL));
  add_options (argv, project, &start, from, files);
  *start_in = g_steal_pointer (&absolute_from);
  return (GStrv)g_ptr_array_free (argv, FALSE);
}
