#include "edit/tdad-graph-faults.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-edit-nodes.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-naming.h"
#include "project/tdad-workflow-edit.h"
#include "project/tdad-workflow-orphans.h"
#include <glib/gi18n.h>

#define ENDING ".workflow.json"

static gboolean
is_reached (const TdadGraph *graph, const char *file)
{
  g_autofree char *key = g_path_get_dirname (file + strlen (TDAD_WORKFLOWS_FOLDER "/"));
  const TdadNode *folder
      = g_str_equal (key, ".") ? graph->root : tdad_graph_get_folder (graph, key);

  return folder != NULL && g_str_equal (folder->workflow_file, file);
}

TdadFileFaults
tdad_graph_count_file_faults (const TdadProject *project)
{
  TdadFileFaults faults = { 0 };

  for (guint i = 0; i < project->problems->len; i++) {
    const char *file = ((TdadProblem *)project->problems->pdata[i])->file;

    if (g_str_has_prefix (file, TDAD_WORKFLOWS_FOLDER "/") && g_str_has_suffix (file, ENDING)) {
      faults.n_all++;
      faults.n_strays += !is_reached (project->graph, file);
    }
  }
  return faults;
}

static void
check_feature (const TdadProject *project, const TdadNode *feature, GPtrArray *faults)
{
  const char *file = feature->parent->workflow_file;
  const char *test = feature->stored_test;

  if (test != NULL && !feature->owns_test_file && !tdad_path_is_within (test, TDAD_FOLDER)
      && !tdad_file_exists (project->root, test))
    tdad_problems_add (faults, TDAD_SEVERITY_WARNING, file,
                       _("the test of “%s”, %s, does not exist"), feature->key, test);
  if (tdad_text_is_blank (feature->description)
      && !tdad_feature_has_real (project, feature, TDAD_FILE_SPEC)
      && !tdad_feature_has_real (project, feature, TDAD_FILE_TEST))
    tdad_problems_add (faults, TDAD_SEVERITY_WARNING, file, _("“%s” has no description"),
                       feature->key);
}

GPtrArray *
tdad_graph_faults_find (const TdadProject *project)
{
  GPtrArray *faults = tdad_problems_new ();

  for (guint i = 0; i < project->problems->len; i++) {
    const TdadProblem *problem = project->problems->pdata[i];

    if (tdad_path_is_within (problem->file, TDAD_WORKFLOWS_FOLDER))
      tdad_problems_add (faults, problem->severity, problem->file, "%s", problem->message);
  }
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE)
      check_feature (project, node, faults);
  }
  return faults;
}

/* `a/b` for `a/b/b.workflow.json`, and also for the misplaced `a/b.workflow.json`. A file with
 * another name, in a folder that has none of its own, is taken for that folder's. */
static char *
dup_meant_key (const char *root, const char *stray)
{
  const char *below = stray + strlen (TDAD_WORKFLOWS_FOLDER "/");
  g_autofree char *folder = g_path_get_dirname (below);
  g_autofree char *own_file = tdad_name_workflow_file (folder);

  if (strchr (below, '/') != NULL
      && (g_str_equal (own_file, stray) || !tdad_file_exists (root, own_file)))
    return g_steal_pointer (&folder);
  return g_strndup (below, strlen (below) - strlen (ENDING));
}

/* Adds the topmost folder on the way to @key that the graph lacks. */
static gboolean
add_missing_folder (TdadTransaction *edit, const char *key, GError **error)
{
  const char *slash = strrchr (key, '/');
  const char *name = slash != NULL ? slash + 1 : key;
  g_autofree char *parent = g_strndup (key, slash != NULL ? slash - key : 0);

  if (tdad_graph_get_folder (tdad_edit_get_graph (edit), parent) == NULL)
    return add_missing_folder (edit, parent, error);

  g_autofree char *id = tdad_workflow_is_taken (edit, parent, name)
                            ? tdad_edit_dup_free_id (edit, parent, name, FALSE)
                            : g_strdup (name);
  g_autofree char *title = g_strdelimit (g_strdup (name), "-_", ' ');
  title[0] = g_ascii_toupper (title[0]);

  JsonObject *json = tdad_workflow_add_folder (edit, parent, id, title, NULL, error);
  if (json == NULL)
    return FALSE;
  json_object_set_string_member (json, "folderPath", key);
  return tdad_transaction_commit (edit, error)
         && (tdad_graph_get_folder (tdad_edit_get_graph (edit), key) != NULL
             || tdad_fail_invalid (error, _("“%s” cannot be a folder"), key));
}

static gboolean
adopt (TdadTransaction *edit, const char *stray, const char *key, GError **error)
{
  g_autofree char *place = tdad_name_workflow_file (key);

  if (key[0] == '\0' || !g_utf8_validate (key, -1, NULL))
    return tdad_fail_invalid (error, "%s",
                              _("the file’s name cannot be used as the name of a folder"));
  if (!g_str_equal (place, stray)
      && !(tdad_journal_move (tdad_transaction_get_journal (edit), stray, place, error)
           && tdad_transaction_commit (edit, error)))
    return FALSE;
  while (tdad_graph_get_folder (tdad_edit_get_graph (edit), key) == NULL)
    if (!add_missing_folder (edit, key, error))
      return FALSE;
  return TRUE;
}

static int
compare_folders (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = g_path_get_dirname (*(const char *const *)a);
  g_autofree char *second = g_path_get_dirname (*(const char *const *)b);

  return strcmp (first, second);
}

GPtrArray *
tdad_graph_adopt_strays_in (TdadTransaction *edit, GError **error)
{
  g_autofree char *root = g_strdup (tdad_transaction_get_project (edit)->root);
  g_autoptr (GPtrArray) strays = tdad_workflows_find_orphans (root, tdad_edit_get_graph (edit));
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);

  /* Outer folders come first, since their workflow files may already list the inner folders. */
  g_ptr_array_sort (strays, compare_folders);
  for (guint i = 0; i < strays->len; i++) {
    g_ptr_array_add (keys, dup_meant_key (root, strays->pdata[i]));
    if (!adopt (edit, strays->pdata[i], keys->pdata[i], error)) {
      g_prefix_error (error, "%s: ", (char *)strays->pdata[i]);
      return NULL;
    }
  }
  return g_steal_pointer (&keys);
}
