#include "project/tdad-own-files.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-copies.h"

#define REPLACED_FOLDER TDAD_STATE_FOLDER "/replaced"

/* Directly in .tdad/. */
static const char *const local_names[] = {
  "state",        "debug",        "coverage",      "test-results",          "logs",       "tasks",
  "progress.txt", "NEXT_TASK.md", "AGENT_DONE.md", "automation-state.json", ".test-lock",
};

static void
add_missing_line (GString *text, GStrv lines, const char *line)
{
  gboolean ends_line = text->len == 0 || text->str[text->len - 1] == '\n';

  if (!g_strv_contains ((const char *const *)lines, line))
    g_string_append_printf (text, "%s%s\n", ends_line ? "" : "\n", line);
}

gboolean
tdad_own_files_ignore_local (const char *root, GError **error)
{
  g_autofree char *old = NULL;

  if (!tdad_file_read_optional (root, TDAD_IGNORE_FILE, &old, error))
    return FALSE;

  g_autoptr (GString) text = g_string_new (old != NULL ? old : "# Local to this machine\n");
  g_auto (GStrv) lines = g_strsplit_set (text->str, "\r\n", -1);
  gsize old_length = text->len;
  for (guint i = 0; i < G_N_ELEMENTS (local_names); i++) {
    g_autofree char *line = g_strconcat ("/", local_names[i], NULL);
    add_missing_line (text, lines, line);
  }
  add_missing_line (text, lines, TDAD_DRAFT_PREFIX "*");
  return text->len == old_length || tdad_file_write_text (root, TDAD_IGNORE_FILE, text->str, error);
}

static gboolean
keep_replaced (const char *root, GBytes *content, GError **error)
{
  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, content);
  g_autofree char *path = g_strdup_printf (REPLACED_FOLDER "/tdad-fixtures-%.8s.js", hash);
  g_autofree char *copy = tdad_copies_dup_path (path);

  return tdad_file_write (root, copy, content, error);
}

gboolean
tdad_own_files_write_fixtures (const char *root, const TdadRunnerKind *runner, GError **error)
{
  const char *fixtures = tdad_resource_get_text (runner->tests.fixtures);
  g_autoptr (GBytes) old = tdad_file_read (root, TDAD_FIXTURES_FILE, NULL);
  g_autofree char *old_text = tdad_file_read_text (root, TDAD_FIXTURES_FILE, NULL);
  g_autofree char *with_lf = old_text != NULL ? tdad_text_with_lf (old_text) : NULL;

  if (!tdad_own_files_ignore_local (root, error))
    return FALSE;
  if (g_strcmp0 (with_lf, fixtures) == 0)
    return TRUE;
  return (old == NULL || keep_replaced (root, old, error))
         && tdad_file_write_text (root, TDAD_FIXTURES_FILE, fixtures, error);
}

gboolean
tdad_own_files_write (const TdadProject *project, GError **error)
{
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);

  return runner->tests.fixtures != NULL
             ? tdad_own_files_write_fixtures (project->root, runner, error)
             : tdad_own_files_ignore_local (project->root, error);
}

gboolean
tdad_own_files_is_local (const char *path)
{
  if (!g_str_has_prefix (path, TDAD_FOLDER "/"))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (local_names); i++)
    if (tdad_path_is_within (path + strlen (TDAD_FOLDER "/"), local_names[i]))
      return TRUE;
  return FALSE;
}
