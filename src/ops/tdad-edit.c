#include "ops/tdad-edit.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "graph/tdad-order.h"
#include "project/tdad-naming.h"
#include "project/tdad-scaffold.h"
#include "project/tdad-trash.h"
#include "project/tdad-workflow-edit.h"
#include "project/tdad-workflow-reader.h"
#include "proof/tdad-store.h"
#include <glib/gi18n.h>

#define MAX_TITLE_CHARS 200

static const TdadGraph *
get_graph (TdadTransaction *edit)
{
  return tdad_transaction_get_project (edit)->graph;
}

static const TdadNode *
find (TdadTransaction *edit, const char *target, GError **error)
{
  const TdadNode *node
      = tdad_project_find_target (tdad_transaction_get_project (edit), target, error);

  if (node != NULL && node->parent == NULL) {
    tdad_fail_invalid (error, "%s", _("name a feature or a folder, not the whole project"));
    return NULL;
  }
  return node;
}

/* Files that are left over under a name must not become a new node's. */
static char *
dup_free_id (TdadTransaction *edit, const char *folder_key, const char *wanted, gboolean is_feature)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  const char *home = folder_key[0] != '\0' ? folder_key : "root";

  for (guint number = 1;; number++) {
    g_autofree char *id
        = number == 1 ? g_strdup (wanted) : g_strdup_printf ("%s-%u", wanted, number);
    g_autofree char *dir = g_build_filename (TDAD_WORKFLOWS_FOLDER, home, id, NULL);

    if (!tdad_workflow_is_taken (edit, folder_key, id)
        && !(is_feature && tdad_file_exists (root, dir)))
      return g_steal_pointer (&id);
  }
}

static char *
dup_folder_id (const char *name)
{
  gboolean is_plain = name[strspn (name, G_CSET_a_2_z G_CSET_DIGITS "-_")] == '\0';

  return is_plain ? g_strdup (name) : tdad_name_new_id (name, "folder");
}

/* Returns the key of the folder called @name in that parent, after adding it if need be. */
static char *
ensure_subfolder (TdadTransaction *edit, const char *parent_key, const char *name, GError **error)
{
  const TdadNode *parent = tdad_graph_get_folder (get_graph (edit), parent_key);
  g_autofree char *wanted = dup_folder_id (name);
  g_autofree char *as_typed = tdad_key_join (parent_key, name);
  g_autofree char *as_id = tdad_key_join (parent_key, wanted);

  for (guint i = 0; parent != NULL && i < parent->children->len; i++) {
    const TdadNode *child = parent->children->pdata[i];
    if (child->kind == TDAD_NODE_FOLDER
        && (g_str_equal (child->key, as_typed) || g_str_equal (child->key, as_id)
            || g_str_equal (child->title, name)))
      return g_strdup (child->key);
  }
  if (tdad_workflow_is_taken (edit, parent_key, wanted)) {
    tdad_fail_invalid (error, _("“%s” cannot be a new folder, since that name is taken"), as_id);
    return NULL;
  }
  if (tdad_workflow_add_folder (edit, parent_key, wanted, name, NULL, error) == NULL)
    return NULL;
  return g_steal_pointer (&as_id);
}

static char *
ensure_folder (TdadTransaction *edit, const char *typed, GError **error)
{
  g_autofree char *path = tdad_path_normalize (typed != NULL ? typed : "");

  if (path == NULL) {
    tdad_fail_invalid (error, _("the folder “%s” points outside the project"), typed);
    return NULL;
  }
  if (tdad_graph_get_folder (get_graph (edit), path) != NULL)
    return g_steal_pointer (&path);

  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  if (g_strv_length (names) > TDAD_MAX_FOLDER_DEPTH) {
    tdad_fail_invalid (error, _("the folder “%s” is deeper than the limit of %d levels"), typed,
                       TDAD_MAX_FOLDER_DEPTH);
    return NULL;
  }

  char *key = g_strdup ("");
  for (guint i = 0; key != NULL && names[i] != NULL; i++) {
    g_autofree char *parent_key = key;
    key = ensure_subfolder (edit, parent_key, names[i], error);
  }
  return key;
}

static gboolean
check_new_feature (const char *root, const TdadNewFeature *feature, GError **error)
{
  g_autofree char *test = NULL;

  if (tdad_text_is_blank (feature->title))
    return tdad_fail_invalid (error, "%s", _("a feature needs a title"));
  if (g_utf8_strlen (feature->title, -1) > MAX_TITLE_CHARS)
    return tdad_fail_invalid (
        error, _("a title has at most %d characters; put the rest in the description"),
        MAX_TITLE_CHARS);
  if (feature->test_file == NULL)
    return TRUE;
  test = tdad_file_read_text (root, feature->test_file, error);
  return test != NULL;
}

static char *
stage_feature (TdadTransaction *edit, const char *folder_key, const TdadNewFeature *feature,
               GError **error)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  g_autofree char *title = tdad_text_to_line (feature->title, MAX_TITLE_CHARS);
  g_autofree char *wanted = tdad_name_new_id (title, "feature");
  g_autofree char *id = dup_free_id (edit, folder_key, wanted, TRUE);
  g_autofree char *dir = g_build_filename (TDAD_WORKFLOWS_FOLDER,
                                           folder_key[0] != '\0' ? folder_key : "root", id, NULL);
  JsonObject *json
      = tdad_file_check_inside (root, dir, error)
            ? tdad_workflow_add_feature (edit, folder_key, id, title, feature->position, error)
            : NULL;

  if (json == NULL)
    return NULL;
  if (feature->description != NULL)
    json_object_set_string_member (json, "description", feature->description);
  if (feature->test_file != NULL)
    json_object_set_string_member (json, "testCodeFile", feature->test_file);
  return tdad_key_join (folder_key, id);
}

char *
tdad_edit_add_feature (const char *root, const TdadNewFeature *feature, GError **error)
{
  g_autoptr (TdadTransaction) edit
      = check_new_feature (root, feature, error) ? tdad_transaction_begin (root, error) : NULL;
  g_autofree char *folder_key = edit != NULL ? ensure_folder (edit, feature->folder, error) : NULL;
  g_autofree char *key
      = folder_key != NULL ? stage_feature (edit, folder_key, feature, error) : NULL;

  if (key == NULL || !tdad_transaction_commit (edit, error))
    return NULL;

  const TdadProject *project = tdad_transaction_get_project (edit);
  const TdadNode *added = tdad_project_find_target (project, key, error);
  return added != NULL && tdad_scaffold_write (project, added, error) ? g_steal_pointer (&key)
                                                                      : NULL;
}

/* Commits, then brings the skeletons of @dependants up to date with what changed. */
static gboolean
commit_links (TdadTransaction *edit, GPtrArray *dependants, GError **error)
{
  g_autoptr (GPtrArray) borrowed = tdad_nodes_list_keys (dependants);
  g_auto (GStrv) keys = g_strdupv ((GStrv)borrowed->pdata);

  if (!tdad_transaction_commit (edit, error))
    return FALSE;
  for (guint i = 0; keys[i] != NULL; i++) {
    const TdadNode *feature = tdad_graph_get_feature (get_graph (edit), keys[i]);
    if (feature != NULL
        && !tdad_scaffold_refresh (tdad_transaction_get_project (edit), feature, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
stage_link (TdadTransaction *edit, const TdadNode *prerequisite, const TdadNode *dependant,
            GError **error)
{
  if (g_ptr_array_find (dependant->prerequisites, prerequisite, NULL))
    return TRUE;

  g_autoptr (GPtrArray) cycle
      = tdad_graph_find_cycle_with (get_graph (edit), prerequisite, dependant);
  if (cycle == NULL)
    return tdad_workflow_link (edit, prerequisite, dependant, error);

  g_autofree char *path = tdad_cycle_describe (cycle);
  return tdad_fail_invalid (error, _("that would make a cycle: %s"), path);
}

static gboolean
stage_unlink (TdadTransaction *edit, const TdadNode *prerequisite, const TdadNode *dependant,
              GError **error)
{
  if (!g_ptr_array_find (dependant->prerequisites, prerequisite, NULL))
    return tdad_fail_invalid (error, _("“%s” does not depend on “%s”"), dependant->key,
                              prerequisite->key);
  return tdad_workflow_unlink (edit, prerequisite, dependant, error);
}

static gboolean
change_link (const char *root, const char *prerequisite, const char *dependant, gboolean is_wanted,
             GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  const TdadNode *to = edit != NULL ? find (edit, dependant, error) : NULL;
  g_autoptr (GPtrArray) dependants = g_ptr_array_new ();

  if (to == NULL)
    return FALSE;
  g_ptr_array_add (dependants, (gpointer)to);
  if (!is_wanted && tdad_workflow_drop_dangling (edit, prerequisite, to))
    return commit_links (edit, dependants, error);

  const TdadNode *from = find (edit, prerequisite, error);
  return from != NULL && (is_wanted ? stage_link : stage_unlink) (edit, from, to, error)
         && commit_links (edit, dependants, error);
}

gboolean
tdad_edit_link (const char *root, const char *prerequisite, const char *dependant, GError **error)
{
  return change_link (root, prerequisite, dependant, TRUE, error);
}

gboolean
tdad_edit_unlink (const char *root, const char *prerequisite, const char *dependant, GError **error)
{
  return change_link (root, prerequisite, dependant, FALSE, error);
}

static gboolean
is_used_by_others (const TdadGraph *graph, const TdadNode *removed, const char *dir)
{
  for (guint i = 1; i < graph->nodes->len; i++) {
    const TdadNode *other = graph->nodes->pdata[i];
    const char *paths[]
        = { other->dir, other->stored_spec, other->stored_test, other->stored_action };

    for (guint j = 0; j < G_N_ELEMENTS (paths); j++)
      if (paths[j] != NULL && tdad_path_is_within (paths[j], dir)
          && !tdad_node_is_within (other, removed))
        return TRUE;
  }
  return FALSE;
}

/* A folder's path need not lie below its parent's, and two nodes may share a directory. */
static void
collect_own_paths (const TdadGraph *graph, const TdadNode *removed, const TdadNode *node,
                   GPtrArray *paths)
{
  gboolean is_covered = FALSE;

  for (guint i = 0; i < paths->len; i++)
    is_covered |= tdad_path_is_within (node->dir, paths->pdata[i]);
  if (!is_covered && !is_used_by_others (graph, removed, node->dir))
    g_ptr_array_add (paths, g_strdup (node->dir));
  else if (!is_covered && node->workflow_file != NULL)
    g_ptr_array_add (paths, g_strdup (node->workflow_file));
  for (guint i = 0; node->children != NULL && i < node->children->len; i++)
    collect_own_paths (graph, removed, node->children->pdata[i], paths);
}

static char *
trash_paths (const char *root, GPtrArray *paths, GError **error)
{
  g_autofree char *sentence = g_strdup (_("It had no files of its own."));

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *kept_in = NULL;

    if (!tdad_file_exists (root, paths->pdata[i]))
      continue;
    if (!tdad_trash_move (root, paths->pdata[i], &kept_in, error))
      return NULL;
    g_free (sentence);
    sentence = kept_in != NULL ? g_strdup_printf (_("Its files are in %s."), kept_in)
                               : g_strdup (_("Its files are in the trash."));
  }
  return g_steal_pointer (&sentence);
}

char *
tdad_edit_remove (const char *root, const char *target, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  const TdadNode *node = edit != NULL ? find (edit, target, error) : NULL;

  if (node == NULL || !tdad_workflow_remove (edit, node, error))
    return NULL;

  /* The commit loads the project anew, and these nodes must outlive that. */
  g_autoptr (TdadProject) before
      = tdad_project_ref ((TdadProject *)tdad_transaction_get_project (edit));
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  g_autoptr (GPtrArray) dependants = g_ptr_array_new ();
  collect_own_paths (before->graph, node, node, paths);
  tdad_node_collect_features (node, features);
  for (guint i = 0; i < features->len; i++)
    g_ptr_array_extend (dependants, ((TdadNode *)features->pdata[i])->dependants, NULL, NULL);

  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (features);
  if (!tdad_store_forget (root, keys, error) || !commit_links (edit, dependants, error))
    return NULL;
  return trash_paths (root, paths, error);
}
