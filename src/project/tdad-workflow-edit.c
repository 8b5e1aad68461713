#include "project/tdad-workflow-edit.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "graph/tdad-grid.h"
#include "graph/tdad-lookup.h"
#include "project/tdad-workflow-reader.h"
#include <glib/gi18n.h>

#define MARGIN 100

static const TdadGraph *
get_graph (TdadTransaction *edit)
{
  return tdad_transaction_get_project (edit)->graph;
}

static gboolean
find_entry (JsonObject *workflow, const char *id, TdadNodeKind kind, guint *index)
{
  JsonArray *nodes = tdad_json_get_array (workflow, "nodes");

  for (*index = 0; *index < tdad_json_length (nodes); (*index)++) {
    JsonObject *json = tdad_json_object_at (nodes, *index);
    gboolean is_folder = g_strcmp0 (tdad_json_get_string (json, "nodeType"), "folder") == 0;

    if (g_strcmp0 (tdad_json_get_string (json, "id"), id) == 0
        && is_folder == (kind == TDAD_NODE_FOLDER) && !tdad_workflow_is_ghost (json))
      return TRUE;
  }
  return FALSE;
}

static JsonArray *
open_entry (TdadTransaction *edit, const TdadNode *node, guint *index, GError **error)
{
  JsonObject *workflow = tdad_transaction_open (edit, node->parent->key, error);

  if (workflow == NULL)
    return NULL;
  if (find_entry (workflow, node->id, node->kind, index))
    return tdad_json_get_array (workflow, "nodes");
  tdad_fail_cannot_run (error, _("%s: another program changed it just now; try again"),
                        node->parent->workflow_file);
  return NULL;
}

JsonObject *
tdad_workflow_open_node (TdadTransaction *edit, const TdadNode *node, GError **error)
{
  guint index = 0;
  JsonArray *nodes = open_entry (edit, node, &index, error);

  return nodes != NULL ? tdad_json_object_at (nodes, index) : NULL;
}

static gboolean
means (const TdadGraph *graph, const TdadNode *folder, const char *spelling, const TdadNode *node)
{
  return spelling != NULL && tdad_graph_resolve (graph, folder, spelling, NULL) == node;
}

/* Rewrites each place where @dependant's file names the link, or with NULL removes it. */
static gboolean
respell_link (TdadTransaction *edit, const TdadNode *prerequisite, const TdadNode *dependant,
              const char *spelling, GError **error)
{
  const TdadGraph *graph = get_graph (edit);
  const TdadNode *folder = dependant->parent;
  JsonObject *json = tdad_workflow_open_node (edit, dependant, error);

  if (json == NULL)
    return FALSE;

  JsonArray *list = tdad_json_get_array (json, "dependencies");
  for (guint i = tdad_json_length (list); i-- > 0;) {
    if (!means (graph, folder, tdad_json_string_at (list, i), prerequisite))
      continue;
    if (spelling != NULL)
      json_node_set_string (json_array_get_element (list, i), spelling);
    else
      json_array_remove_element (list, i);
  }

  /* An edge belongs in its target's file, but agents also put it in its source's. */
  const TdadNode *homes[] = { folder, prerequisite->parent };
  for (guint home = 0; home < (spelling != NULL ? 1 : G_N_ELEMENTS (homes)); home++) {
    JsonArray *edges
        = tdad_json_get_array (tdad_transaction_open (edit, homes[home]->key, NULL), "edges");
    for (guint i = tdad_json_length (edges); i-- > 0;) {
      JsonObject *edge = tdad_json_object_at (edges, i);
      if (!means (graph, homes[home], tdad_json_get_string (edge, "target"), dependant)
          || !means (graph, homes[home], tdad_json_get_string (edge, "source"), prerequisite))
        continue;
      if (spelling != NULL)
        json_object_set_string_member (edge, "source", spelling);
      else
        json_array_remove_element (edges, i);
    }
  }
  return TRUE;
}

/* A bare id that reaches into another folder works only while that id is unique. */
static gboolean
qualify_links_to (TdadTransaction *edit, const char *id, GError **error)
{
  GPtrArray *namesakes = g_hash_table_lookup (get_graph (edit)->by_id, id);

  if (namesakes == NULL || namesakes->len > 1)
    return TRUE;

  const TdadNode *node = namesakes->pdata[0];
  for (guint i = 0; i < node->dependants->len; i++) {
    const TdadNode *dependant = node->dependants->pdata[i];
    g_autofree char *spelling = tdad_graph_spell (dependant->parent, node);

    if (!respell_link (edit, node, dependant, spelling, error))
      return FALSE;
  }
  return TRUE;
}

static TdadPoint
find_free_place (JsonArray *nodes)
{
  guint count = tdad_json_length (nodes);
  g_autofree TdadPoint *corners = g_new (TdadPoint, count);

  for (guint i = 0; i < count; i++) {
    JsonObject *position = tdad_json_get_object (tdad_json_object_at (nodes, i), "position");

    corners[i] = (TdadPoint){ tdad_json_get_number (position, "x", MARGIN),
                              tdad_json_get_number (position, "y", MARGIN) };
  }
  return count > 0 ? tdad_grid_find_next (corners, count, NULL) : (TdadPoint){ MARGIN, MARGIN };
}

static JsonObject *
add_node (TdadTransaction *edit, const char *folder_key, const char *id, const char *title,
          const char *type, const TdadPoint *position, GError **error)
{
  JsonObject *workflow = tdad_transaction_open (edit, folder_key, error);

  if (workflow == NULL || !qualify_links_to (edit, id, error))
    return NULL;

  JsonArray *nodes = tdad_json_get_array (workflow, "nodes");
  TdadPoint place = position != NULL ? *position : find_free_place (nodes);
  JsonObject *json = tdad_json_append_object (nodes);
  json_object_set_string_member (json, "id", id);
  json_object_set_string_member (json, "workflowId", folder_key[0] != '\0' ? folder_key : "root");
  json_object_set_string_member (json, "title", title);
  json_object_set_string_member (json, "description", "");
  json_object_set_string_member (json, "nodeType", type);
  json_object_set_double_member (tdad_json_ensure_object (json, "position"), "x", place.x);
  json_object_set_double_member (tdad_json_ensure_object (json, "position"), "y", place.y);
  tdad_json_ensure_array (json, "dependencies");
  return json;
}

JsonObject *
tdad_workflow_add_feature (TdadTransaction *edit, const char *folder_key, const char *id,
                           const char *title, const TdadPoint *position, GError **error)
{
  JsonObject *json = add_node (edit, folder_key, id, title, "feature", position, error);

  if (json != NULL)
    json_object_set_string_member (json, "fileName", id);
  return json;
}

JsonObject *
tdad_workflow_add_folder (TdadTransaction *edit, const char *parent_key, const char *id,
                          const char *title, const TdadPoint *position, GError **error)
{
  g_autofree char *path = tdad_key_join (parent_key, id);
  JsonObject *json = add_node (edit, parent_key, id, title, "folder", position, error);

  if (json != NULL)
    json_object_set_string_member (json, "folderPath", path);
  return json;
}

gboolean
tdad_workflow_is_taken (TdadTransaction *edit, const char *folder_key, const char *id)
{
  const TdadGraph *graph = get_graph (edit);
  const TdadNode *folder = tdad_graph_get_folder (graph, folder_key);
  JsonObject *workflow = tdad_transaction_open (edit, folder_key, NULL);
  g_autofree char *key = tdad_key_join (folder_key, id);
  guint index = 0;

  for (guint i = 0; folder != NULL && i < folder->children->len; i++)
    if (g_strcmp0 (((TdadNode *)folder->children->pdata[i])->name, id) == 0)
      return TRUE;
  return tdad_graph_get_folder (graph, key) != NULL
         || find_entry (workflow, id, TDAD_NODE_FEATURE, &index)
         || find_entry (workflow, id, TDAD_NODE_FOLDER, &index);
}

static gboolean
unlink_from_outside (TdadTransaction *edit, const TdadNode *node, const TdadNode *removed,
                     GError **error)
{
  for (guint i = 0; i < node->dependants->len; i++)
    if (!tdad_node_is_within (node->dependants->pdata[i], removed)
        && !tdad_workflow_unlink (edit, node, node->dependants->pdata[i], error))
      return FALSE;
  for (guint i = 0; node->children != NULL && i < node->children->len; i++)
    if (!unlink_from_outside (edit, node->children->pdata[i], removed, error))
      return FALSE;
  return TRUE;
}

static gboolean
cut_links (TdadTransaction *edit, const TdadNode *node, GError **error)
{
  if (tdad_workflow_open_node (edit, node, error) == NULL
      || !unlink_from_outside (edit, node, node, error))
    return FALSE;
  for (guint i = 0; i < node->prerequisites->len; i++)
    if (!tdad_workflow_unlink (edit, node->prerequisites->pdata[i], node, error))
      return FALSE;

  /* Also the edges whose other end is missing, which are in no graph. */
  JsonArray *edges
      = tdad_json_get_array (tdad_transaction_open (edit, node->parent->key, NULL), "edges");
  for (guint i = tdad_json_length (edges); i-- > 0;) {
    JsonObject *edge = tdad_json_object_at (edges, i);
    if (means (get_graph (edit), node->parent, tdad_json_get_string (edge, "source"), node)
        || means (get_graph (edit), node->parent, tdad_json_get_string (edge, "target"), node))
      json_array_remove_element (edges, i);
  }
  return TRUE;
}

gboolean
tdad_workflow_remove (TdadTransaction *edit, GPtrArray *nodes, GError **error)
{
  for (guint i = 0; i < nodes->len; i++)
    if (!cut_links (edit, nodes->pdata[i], error))
      return FALSE;
  for (guint i = 0; i < nodes->len; i++) {
    guint index = 0;
    JsonArray *entries = open_entry (edit, nodes->pdata[i], &index, error);

    if (entries == NULL)
      return FALSE;
    json_array_remove_element (entries, index);
  }
  return TRUE;
}

gboolean
tdad_workflow_move (TdadTransaction *edit, const TdadNode *node, const char *folder_key,
                    const char *id, const char *name, GError **error)
{
  static const char *const fresh[] = { "id", "workflowId", "position", "folderPath", NULL };
  guint index = 0;
  JsonArray *entries = open_entry (edit, node, &index, error);

  if (entries == NULL)
    return FALSE;

  g_autoptr (JsonObject) old = json_object_ref (tdad_json_object_at (entries, index));
  g_autoptr (GList) members = json_object_get_members (old);
  g_autofree char *path = tdad_key_join (folder_key, name);
  gboolean is_folder = node->kind == TDAD_NODE_FOLDER;
  JsonObject *json
      = add_node (edit, folder_key, id, node->title, is_folder ? "folder" : "feature", NULL, error);

  if (json == NULL)
    return FALSE;
  for (GList *each = members; each != NULL; each = each->next)
    if (!g_strv_contains (fresh, each->data))
      json_object_set_member (json, each->data, json_object_dup_member (old, each->data));
  json_object_set_string_member (json, is_folder ? "folderPath" : "fileName",
                                 is_folder ? path : name);
  json_array_remove_element (entries, index);
  return TRUE;
}

static void
set_point (JsonObject *owner, const char *member, const TdadPoint *point)
{
  json_object_set_double_member (tdad_json_ensure_object (owner, member), "x", point->x);
  json_object_set_double_member (tdad_json_ensure_object (owner, member), "y", point->y);
}

static void
place_ghosts (const TdadGraph *graph, const TdadNode *folder, JsonObject *workflow,
              GHashTable *places)
{
  g_autoptr (GList) targets = g_list_sort (g_hash_table_get_keys (places), (GCompareFunc)strcmp);

  for (GList *each = targets; each != NULL; each = each->next) {
    const TdadNode *node = tdad_graph_find_target (graph, each->data, NULL);

    if (node == NULL || node->parent == NULL || node->parent == folder)
      continue;

    JsonObject *ghosts = tdad_json_ensure_object (workflow, "ghostPositions");
    g_autoptr (GList) spellings = json_object_get_members (ghosts);
    g_autofree char *spelling = tdad_graph_spell (folder, node);
    for (GList *old = spellings; old != NULL; old = old->next)
      if (!g_str_equal (old->data, spelling) && means (graph, folder, old->data, node))
        json_object_remove_member (ghosts, old->data);
    set_point (ghosts, spelling, g_hash_table_lookup (places, each->data));
  }
}

gboolean
tdad_workflow_place (TdadTransaction *edit, const TdadNode *folder, GHashTable *places,
                     GError **error)
{
  const TdadGraph *graph = get_graph (edit);
  JsonObject *workflow = tdad_transaction_open (edit, folder->key, error);
  JsonArray *nodes = tdad_json_get_array (workflow, "nodes");

  if (workflow == NULL)
    return FALSE;
  for (guint i = 0; i < tdad_json_length (nodes); i++) {
    JsonObject *json = tdad_json_object_at (nodes, i);
    const char *id = tdad_json_get_string (json, "id");
    const TdadNode *node = id != NULL ? tdad_graph_resolve (graph, folder, id, NULL) : NULL;
    g_autofree char *target
        = node != NULL && node->parent == folder ? tdad_node_dup_target (node) : NULL;

    if (target != NULL && g_hash_table_contains (places, target))
      set_point (json, "position", g_hash_table_lookup (places, target));
  }
  place_ghosts (graph, folder, workflow, places);
  json_object_set_boolean_member (workflow, "exactPositions", TRUE);
  return TRUE;
}

gboolean
tdad_workflow_link (TdadTransaction *edit, const TdadNode *prerequisite, const TdadNode *dependant,
                    GError **error)
{
  g_autofree char *spelling = tdad_graph_spell (dependant->parent, prerequisite);
  JsonObject *json = tdad_workflow_open_node (edit, dependant, error);

  if (json == NULL)
    return FALSE;
  if (!means (get_graph (edit), dependant->parent, spelling, prerequisite))
    return tdad_fail_invalid (error, _("%s: two entries have the id “%s”; change one of the ids"),
                              prerequisite->parent->workflow_file, prerequisite->id);
  json_array_add_string_element (tdad_json_ensure_array (json, "dependencies"), spelling);
  if (prerequisite->parent != dependant->parent)
    return TRUE;

  JsonObject *workflow = tdad_transaction_open (edit, dependant->parent->key, NULL);
  JsonObject *edge = tdad_json_append_object (tdad_json_ensure_array (workflow, "edges"));
  g_autofree char *id = g_strconcat (prerequisite->id, "-to-", dependant->id, NULL);
  json_object_set_string_member (edge, "id", id);
  json_object_set_string_member (edge, "source", prerequisite->id);
  json_object_set_string_member (edge, "target", dependant->id);
  return TRUE;
}

gboolean
tdad_workflow_unlink (TdadTransaction *edit, const TdadNode *prerequisite,
                      const TdadNode *dependant, GError **error)
{
  return respell_link (edit, prerequisite, dependant, NULL, error);
}

gboolean
tdad_workflow_drop_dangling (TdadTransaction *edit, const char *spelling, const TdadNode *dependant)
{
  const TdadNode *folder = dependant->parent;
  JsonArray *list
      = tdad_json_get_array (tdad_workflow_open_node (edit, dependant, NULL), "dependencies");
  JsonArray *edges = tdad_json_get_array (tdad_transaction_open (edit, folder->key, NULL), "edges");
  guint before = tdad_json_length (list) + tdad_json_length (edges);

  if (!means (get_graph (edit), folder, spelling, NULL))
    return FALSE;
  for (guint i = tdad_json_length (list); i-- > 0;)
    if (g_strcmp0 (tdad_json_string_at (list, i), spelling) == 0)
      json_array_remove_element (list, i);
  for (guint i = tdad_json_length (edges); i-- > 0;) {
    JsonObject *edge = tdad_json_object_at (edges, i);
    if (g_strcmp0 (tdad_json_get_string (edge, "source"), spelling) == 0
        && means (get_graph (edit), folder, tdad_json_get_string (edge, "target"), dependant))
      json_array_remove_element (edges, i);
  }
  return tdad_json_length (list) + tdad_json_length (edges) < before;
}
