#include "edit/tdad-edit-fields.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-nodes.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-workflow-edit.h"
#include <glib/gi18n.h>

static gboolean
commit_node (TdadTransaction *edit, const TdadNode *node, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer)node);
  return tdad_edit_commit (edit, nodes, error);
}

void
tdad_edit_pin_file_name (const TdadProject *project, const TdadNode *node, JsonObject *json)
{
  if (node->kind != TDAD_NODE_FEATURE || node->has_file_name)
    return;

  const char *stored[] = { node->stored_spec, node->stored_test, node->stored_action };
  const char *name = node->name;
  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++) {
    g_autofree char *path = tdad_feature_find_file (project, node, role);

    if (g_strcmp0 (path, stored[role]) != 0 && !tdad_path_is_within (path, node->dir))
      name = node->id;
  }
  json_object_set_string_member (json, "fileName", name);
}

gboolean
tdad_edit_set_title_in (TdadTransaction *edit, const char *target, const char *title,
                        GError **error)
{
  const TdadNode *node = tdad_edit_find (edit, target, error);
  JsonObject *json = node != NULL && tdad_edit_check_title (title, node->kind, error)
                         ? tdad_workflow_open_node (edit, node, error)
                         : NULL;

  if (json == NULL)
    return FALSE;

  g_autofree char *line = tdad_text_to_line (title, TDAD_MAX_TITLE_CHARS);
  if (g_str_equal (line, node->title))
    return TRUE;
  tdad_edit_pin_file_name (tdad_transaction_get_project (edit), node, json);
  json_object_set_string_member (json, "title", line);
  return commit_node (edit, node, error);
}

gboolean
tdad_edit_set_description_in (TdadTransaction *edit, const char *target, const char *description,
                              GError **error)
{
  const TdadNode *node = tdad_edit_find (edit, target, error);
  JsonObject *json = node != NULL ? tdad_workflow_open_node (edit, node, error) : NULL;

  if (json == NULL)
    return FALSE;
  if (!g_str_equal (description, node->description))
    json_object_set_string_member (json, "description", description);
  return commit_node (edit, node, error);
}

static gboolean
set_list (TdadTransaction *edit, const char *target, const char *member, const char *const *list,
          GError **error)
{
  const TdadNode *node
      = tdad_project_find_feature (tdad_transaction_get_project (edit), target, error);
  JsonObject *json = node != NULL ? tdad_workflow_open_node (edit, node, error) : NULL;

  if (json == NULL)
    return FALSE;
  if (list != NULL && list[0] != NULL)
    tdad_json_set_strings (json, member, list);
  else
    json_object_remove_member (json, member);
  return tdad_transaction_commit (edit, error);
}

gboolean
tdad_edit_set_layers_in (TdadTransaction *edit, const char *target, const char *const *layers,
                         GError **error)
{
  for (guint i = 0; layers != NULL && layers[i] != NULL; i++)
    if (!g_str_equal (layers[i], "ui") && !g_str_equal (layers[i], "api"))
      return tdad_fail_invalid (error, _("there is no test layer “%s”"), layers[i]);
  return set_list (edit, target, "testLayers", layers, error);
}

gboolean
tdad_edit_set_context_files_in (TdadTransaction *edit, const char *target, const char *const *files,
                                GError **error)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; files != NULL && files[i] != NULL; i++) {
    const char *below = tdad_path_is_within (files[i], root) ? files[i] + strlen (root) : NULL;
    g_autofree char *path
        = tdad_path_normalize (below != NULL ? below + strspn (below, "/") : files[i]);

    if (path == NULL || path[0] == '\0')
      return tdad_fail_invalid (error, _("“%s” is not a file in the project"), files[i]);
    if (!tdad_file_check_inside (root, path, error))
      return FALSE;
    if (!g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
  return set_list (edit, target, "contextFiles", (const char *const *)paths->pdata, error);
}

gboolean
tdad_edit_place_in (TdadTransaction *edit, const char *folder_key, GHashTable *places,
                    GError **error)
{
  const TdadNode *folder = tdad_edit_find_folder (edit, folder_key, error);

  return folder != NULL && tdad_workflow_place (edit, folder, places, error)
         && tdad_transaction_commit (edit, error);
}

gboolean
tdad_edit_check_title (const char *title, TdadNodeKind kind, GError **error)
{
  if (tdad_text_is_blank (title))
    return tdad_fail_invalid (error, "%s",
                              kind == TDAD_NODE_FEATURE ? _("a feature needs a title")
                                                        : _("a folder needs a title"));
  if (g_utf8_strlen (title, -1) > TDAD_MAX_TITLE_CHARS)
    return tdad_fail_invalid (
        error, _("a title has at most %d characters; put the rest in the description"),
        TDAD_MAX_TITLE_CHARS);
  return TRUE;
}
