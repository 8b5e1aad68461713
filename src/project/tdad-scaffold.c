#include "project/tdad-scaffold.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-own-files.h"
#include "project/tdad-skeleton.h"

#define MAX_TITLE_CHARS 200

static char *
build_spec (const TdadNode *feature)
{
  g_autofree char *title = tdad_text_to_line (feature->title, MAX_TITLE_CHARS);
  g_auto (GStrv) lines = g_strsplit_set (feature->description, "\r\n", -1);
  g_autoptr (GString) description = g_string_new (NULL);

  /* As comments, since a line of it could read as a Gherkin keyword. */
  for (guint i = 0; lines[i] != NULL; i++)
    if (!tdad_text_is_blank (lines[i]))
      g_string_append_printf (description, "  # %s\n", lines[i]);
  return tdad_text_fill (tdad_resource_get_text ("resources/skeletons/spec.in"), "title", title,
                         "description", description->str, NULL);
}

static char *
build_action (const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *name = tdad_feature_dup_action_name (feature);
  const char *skeleton = project->is_esm ? "resources/skeletons/action-esm.in"
                                         : "resources/skeletons/action-commonjs.in";

  return tdad_text_fill (tdad_resource_get_text (skeleton), "action", name, NULL);
}

/* Leaves out an action that is not there to import, or whose name is in @taken. */
static void
append_action (GString *imports, GString *calls, const TdadProject *project, const char *folder,
               const TdadNode *feature, GHashTable *taken)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_ACTION);
  g_autofree char *source = tdad_file_read_text (project->root, path, NULL);
  g_autofree char *name = tdad_feature_dup_action_name (feature);
  g_autofree char *line = tdad_project_dup_import (project, folder, name, path);

  if (source != NULL && strstr (source, name) != NULL
      && g_hash_table_add (taken, g_strdup (name))) {
    g_string_append_printf (imports, "%s\n", line);
    g_string_append_printf (calls, "    await %s(page);\n", name);
  }
}

/* Only browser tests need actions, and a JUnit command's tests may be in any language. */
static gboolean
has_skeleton (const TdadProject *project, TdadFeatureFile role)
{
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);

  return role == TDAD_FILE_ACTION ? runner->is_end_to_end
                                  : role == TDAD_FILE_SPEC || runner->tests.skeleton != NULL;
}

static char *
build_test (const TdadProject *project, const TdadNode *feature, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *preamble = tdad_project_dup_test_preamble (project, folder);
  g_autofree char *title = tdad_text_to_line (feature->title, MAX_TITLE_CHARS);
  g_autoptr (GString) literal = g_string_new (title);
  g_autoptr (GString) imports = g_string_new (NULL);
  g_autoptr (GString) calls = g_string_new (NULL);
  g_autoptr (GString) own_call = g_string_new (NULL);
  g_autoptr (GHashTable) taken = tdad_text_set_new ();
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);

  append_action (imports, own_call, project, folder, feature, taken);
  for (guint i = 0; i < feature->prerequisites->len; i++)
    if (((TdadNode *)feature->prerequisites->pdata[i])->kind == TDAD_NODE_FEATURE)
      append_action (imports, calls, project, folder, feature->prerequisites->pdata[i], taken);
  g_string_append (calls, own_call->str);
  /* Only a browser test has a page to call actions with. */
  if (!runner->is_end_to_end)
    g_string_truncate (imports, 0);
  g_string_replace (literal, "\\", "\\\\", 0);
  g_string_replace (literal, "'", "\\'", 0);
  return tdad_text_fill (tdad_resource_get_text (runner->tests.skeleton), "preamble", preamble,
                         "imports", imports->str, "calls", calls->str, "title", literal->str,
                         "assertion",
                         runner->tests.assertion != NULL ? runner->tests.assertion : "", NULL);
}

static gboolean
write_missing (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role,
               TdadJournal *journal, GError **error)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, role);
  g_autofree char *text = NULL;

  if (tdad_file_exists (project->root, path) || !has_skeleton (project, role))
    return TRUE;
  if (role == TDAD_FILE_SPEC)
    text = build_spec (feature);
  else if (role == TDAD_FILE_ACTION)
    text = build_action (project, feature);
  else
    text = build_test (project, feature, path);
  return tdad_journal_write (journal, path, text, error);
}

gboolean
tdad_feature_has_attached_test (const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);

  return !feature->owns_test_file && !tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER);
}

gboolean
tdad_scaffold_write (const TdadProject *project, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadJournal) journal = tdad_journal_new (project->root);

  return tdad_scaffold_write_in (journal, project, feature, error);
}

gboolean
tdad_scaffold_write_in (TdadJournal *journal, const TdadProject *project, const TdadNode *feature,
                        GError **error)
{
  if (tdad_feature_has_attached_test (project, feature))
    return TRUE;
  /* The test comes last, since it imports what is there. None goes among the project's own tests,
   * where a placeholder would show in every teammate's runs. */
  return (tdad_file_exists (project->root, TDAD_FIXTURES_FILE)
          || tdad_own_files_write (project, error))
         && (feature->is_bug || write_missing (project, feature, TDAD_FILE_SPEC, journal, error))
         && write_missing (project, feature, TDAD_FILE_ACTION, journal, error)
         && (feature->owns_test_file
             || write_missing (project, feature, TDAD_FILE_TEST, journal, error));
}

static gboolean
refresh_spec (TdadJournal *journal, const TdadProject *project, const TdadNode *feature,
              const TdadNode *earlier, GError **error)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autofree char *current = tdad_file_read_text (project->root, path, NULL);
  g_autofree char *untouched = build_spec (earlier);
  g_autofree char *fresh = build_spec (feature);

  return g_strcmp0 (current, untouched) != 0 || tdad_journal_write (journal, path, fresh, error);
}

static gboolean
refresh_test (TdadJournal *journal, const TdadProject *project, const TdadNode *feature,
              const TdadNode *earlier, GError **error)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  g_autofree char *current = tdad_file_read_text (project->root, path, NULL);

  if (current == NULL || !has_skeleton (project, TDAD_FILE_TEST))
    return TRUE;

  g_autoptr (GPtrArray) typed = tdad_skeleton_list_typed (earlier, current);
  g_autofree char *fresh = build_test (project, feature, path);
  return typed->len > 0 || !tdad_skeleton_is_unwritten (earlier, TDAD_FILE_TEST, current)
         || tdad_journal_write (journal, path, fresh, error);
}

gboolean
tdad_scaffold_refresh (TdadJournal *journal, const TdadProject *project, const TdadNode *feature,
                       const TdadNode *earlier, GError **error)
{
  return refresh_spec (journal, project, feature, earlier, error)
         && refresh_test (journal, project, feature, earlier, error);
}
