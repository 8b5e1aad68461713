#include "edit/tdad-own-tests.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-scaffold.h"
#include "project/tdad-workflow-edit.h"
#include "proof/tdad-snapshot.h"
#include <glib/gi18n.h>

#define ANY_TEST "(^|/)test[_-][^/]*\\.\\w+$|([._-](test|spec)|Tests?)\\.\\w+$"

static const TdadNode *
find_holder (const TdadProject *project, const char *path)
{
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (g_strcmp0 (node->stored_test, path) == 0)
      return node;
  }
  return tdad_graph_find_owner (project->graph, path);
}

/* A file's name does not tell an end-to-end test from a unit test, so its text decides which runner
 * it is for. */
static gboolean
suits_runner (const TdadProject *project, const char *path)
{
  g_autofree char *text = tdad_file_read_text (project->root, path, NULL);
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);

  if (text == NULL)
    return FALSE;
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if ((*kind)->is_end_to_end && (*kind)->signs.module != NULL
        && strstr (text, (*kind)->signs.module) != NULL)
      return *kind == runner;
  return runner->signs.test_text == NULL
         || g_regex_match_simple (runner->signs.test_text, text, 0, 0);
}

GPtrArray *
tdad_own_tests_find (const TdadProject *project, GError **error)
{
  const TdadLanguage *language = tdad_config_get_runner (project->config)->language;
  g_autoptr (GRegex) name = g_regex_new (
      language != NULL && language->test_paths != NULL ? language->test_paths : ANY_TEST,
      G_REGEX_RAW, 0, NULL);
  g_autoptr (TdadSnapshot) snapshot = tdad_snapshot_take (project->root, NULL, error);

  if (snapshot == NULL)
    return NULL;

  g_autoptr (GPtrArray) paths = tdad_text_set_list (snapshot->versions);
  GPtrArray *tests = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];

    if (!tdad_path_is_within (path, TDAD_FOLDER) && g_regex_match (name, path, 0, NULL)
        && g_utf8_validate (path, -1, NULL) && find_holder (project, path) == NULL
        && suits_runner (project, path))
      g_ptr_array_add (tests, g_strdup (path));
  }
  return tests;
}

gboolean
tdad_own_test_check (const TdadProject *project, const TdadNode *feature, const char *path,
                     GError **error)
{
  g_autofree char *text = tdad_file_read_text (project->root, path, error);
  const TdadNode *holder = find_holder (project, path);

  return text != NULL
         && (holder == NULL || holder == feature
             || tdad_fail_invalid (error, _("%s: belongs to “%s” already"), path, holder->key));
}

gboolean
tdad_own_test_attach_in (TdadTransaction *edit, const char *target, const char *file,
                         GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  const TdadNode *feature = tdad_project_find_feature (project, target, error);
  JsonObject *json = feature != NULL ? tdad_workflow_open_node (edit, feature, error) : NULL;
  g_autofree char *key = json != NULL ? g_strdup (feature->key) : NULL;

  if (json == NULL)
    return FALSE;
  json_object_remove_member (json, "ownsTestFile");
  if (file != NULL) {
    g_autofree char *path = tdad_file_resolve (project->root, file, error);

    if (path == NULL || !tdad_own_test_check (project, feature, path, error))
      return FALSE;
    json_object_set_string_member (json, "testCodeFile", path);
    return tdad_transaction_commit (edit, error);
  }
  json_object_remove_member (json, "testCodeFile");
  if (!tdad_transaction_commit (edit, error))
    return FALSE;
  project = tdad_transaction_get_project (edit);
  feature = tdad_project_find_feature (project, key, error);
  return feature != NULL
         && tdad_scaffold_write_in (tdad_transaction_get_journal (edit), project, feature, error);
}

char *
tdad_own_test_dup_title (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GRegex) marks
      = g_regex_new ("^test[_-]|(?<=.)([._-](test|spec|e2e)|Tests?)*\\.\\w+$", 0, 0, NULL);
  char *title = g_regex_replace_literal (marks, name, -1, 0, "", 0, NULL);

  g_strstrip (g_strdelimit (title, "-_.", ' '));
  title[0] = g_ascii_toupper (title[0]);
  return title;
}
