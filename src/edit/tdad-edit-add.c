#include "edit/tdad-edit-add.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-nodes.h"
#include "edit/tdad-own-tests.h"
#include "edit/tdad-test-folder.h"
#include "project/tdad-naming.h"
#include "project/tdad-scaffold.h"
#include "project/tdad-workflow-edit.h"
#include "project/tdad-workflow-reader.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

/* An id is also taken if its directory exists, so that a new node never adopts leftover files. No
 * top-level folder may be called `root`, because that directory contains the top-level features. */
char *
tdad_edit_dup_free_id (TdadTransaction *edit, const char *folder_key, const char *wanted,
                       gboolean is_feature)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  const char *home = folder_key[0] != '\0' || !is_feature ? folder_key : "root";

  for (guint number = 1;; number++) {
    g_autofree char *id
        = number == 1 ? g_strdup (wanted) : g_strdup_printf ("%s-%u", wanted, number);
    g_autofree char *dir = g_build_filename (TDAD_WORKFLOWS_FOLDER, home, id, NULL);

    if (!tdad_workflow_is_taken (edit, folder_key, id) && !tdad_file_exists (root, dir)
        && !(home[0] == '\0' && g_str_equal (id, "root")))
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
  const TdadNode *parent = tdad_graph_get_folder (tdad_edit_get_graph (edit), parent_key);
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
  if (tdad_graph_get_folder (tdad_edit_get_graph (edit), path) != NULL)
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
check_new_feature (const TdadProject *project, const TdadNewFeature *feature, GError **error)
{
  return tdad_edit_check_title (feature->title, TDAD_NODE_FEATURE, error)
         && (feature->test_file == NULL
             || tdad_own_test_check (project, NULL, feature->test_file, error));
}

static char *
stage_feature (TdadTransaction *edit, const char *folder_key, const TdadNewFeature *feature,
               GError **error)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  g_autofree char *title = tdad_text_to_line (feature->title, TDAD_MAX_TITLE_CHARS);
  g_autofree char *wanted = tdad_name_new_id (title, "feature");
  g_autofree char *id = tdad_edit_dup_free_id (edit, folder_key, wanted, TRUE);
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
  if (feature->is_bug)
    json_object_set_string_member (json, "kind", "fix");
  if (feature->test_file != NULL)
    json_object_set_string_member (json, "testCodeFile", feature->test_file);
  return tdad_key_join (folder_key, id);
}

/* A removed feature's results are kept for an undo. A new feature with the same key must not
 * inherit them. */
static gboolean
forget_namesake (const char *root, char *key, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_ptr_array_add (keys, key);
  return !tdad_file_exists (root, TDAD_STORE_FILE) || tdad_store_forget (root, keys, error);
}

char *
tdad_edit_add_feature_in (TdadTransaction *edit, const TdadNewFeature *feature, GError **error)
{
  g_autofree char *folder_key
      = check_new_feature (tdad_transaction_get_project (edit), feature, error)
            ? ensure_folder (edit, feature->folder, error)
            : NULL;
  g_autofree char *key
      = folder_key != NULL ? stage_feature (edit, folder_key, feature, error) : NULL;

  if (key == NULL || !tdad_transaction_commit (edit, error)
      || !tdad_test_folder_assign_in (edit, key, error))
    return NULL;

  const TdadProject *project = tdad_transaction_get_project (edit);
  const TdadNode *added = tdad_project_find_target (project, key, error);
  if (added == NULL
      || !tdad_scaffold_write_in (tdad_transaction_get_journal (edit), project, added, error)
      || !forget_namesake (project->root, key, error))
    return NULL;
  return g_steal_pointer (&key);
}

char *
tdad_edit_add_folder_in (TdadTransaction *edit, const char *parent_key, const char *title,
                         const TdadPoint *position, GError **error)
{
  if (!tdad_edit_check_title (title, TDAD_NODE_FOLDER, error)
      || tdad_edit_find_folder (edit, parent_key, error) == NULL)
    return NULL;

  g_autofree char *line = tdad_text_to_line (title, TDAD_MAX_TITLE_CHARS);
  g_autofree char *wanted = tdad_name_new_id (line, "folder");
  g_autofree char *id = tdad_edit_dup_free_id (edit, parent_key, wanted, FALSE);
  g_autofree char *key = tdad_key_join (parent_key, id);
  if (tdad_workflow_add_folder (edit, parent_key, id, line, position, error) == NULL
      || !tdad_transaction_commit (edit, error))
    return NULL;
  if (tdad_graph_get_folder (tdad_edit_get_graph (edit), key) != NULL)
    return g_steal_pointer (&key);
  tdad_fail_invalid (error, _("the folder “%s” is deeper than the limit of %d levels"), line,
                     TDAD_MAX_FOLDER_DEPTH);
  return NULL;
}
