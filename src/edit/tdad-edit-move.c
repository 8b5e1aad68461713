#include "edit/tdad-edit-move.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-edit-move-files.h"
#include "edit/tdad-edit-nodes.h"
#include "graph/tdad-lookup.h"
#include "graph/tdad-order.h"
#include "process/tdad-run-lock.h"
#include "project/tdad-relocation.h"
#include "project/tdad-workflow-edit.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

/* Nodes are those of the project before the move. */
typedef struct {
  TdadTransaction *edit;
  const TdadProject *before;
  const TdadNode *node;
  const TdadNode *folder;
  char *id, *name;
  GPtrArray *links; /* flat pairs: a prerequisite, then the node that depends on it */
  TdadRelocation *moves;
} Move;

static gboolean
check_at_rest (const char *root, const TdadNode *node, GError **error)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (root, error);
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  gboolean is_running = tdad_run_lock_is_held (root);

  tdad_node_collect_features (node, features);
  for (guint i = 0; records != NULL && i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, feature->key);

    if (record != NULL
        && (record->has_job || (is_running && record->activity != TDAD_ACTIVITY_NONE)))
      return tdad_fail_cannot_run (
          error, _("Auto-Pilot has unfinished work on “%s”; let it finish first"), feature->title);
  }
  return records != NULL;
}

/* How a link is spelled depends on where both ends are, so each is taken out and made again. */
static gboolean
take_links_out (Move *move, GError **error)
{
  GPtrArray *nodes = move->before->graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    TdadNode *to = nodes->pdata[i];

    for (guint j = 0; j < to->prerequisites->len; j++) {
      TdadNode *from = to->prerequisites->pdata[j];

      if (!tdad_node_is_within (from, move->node) && !tdad_node_is_within (to, move->node))
        continue;
      if (!tdad_workflow_unlink (move->edit, from, to, error))
        return FALSE;
      g_ptr_array_add (move->links, from);
      g_ptr_array_add (move->links, to);
    }
  }
  return TRUE;
}

static char *
dup_new_key (const Move *move, const TdadNode *node)
{
  if (!tdad_node_is_within (node, move->node))
    return g_strdup (node->key);
  if (node->kind == TDAD_NODE_FOLDER) {
    g_autofree char *dir = tdad_relocation_map (move->moves, node->dir);
    return g_strdup (dir + strlen (TDAD_WORKFLOWS_FOLDER "/"));
  }
  if (node == move->node)
    return tdad_key_join (move->folder->key, move->id);

  g_autofree char *folder_key = dup_new_key (move, node->parent);
  return tdad_key_join (folder_key, node->id);
}

static const TdadNode *
find_now (const Move *move, const TdadNode *node, GError **error)
{
  g_autofree char *key = dup_new_key (move, node);
  g_autofree char *target = g_strconcat (key, node->kind == TDAD_NODE_FOLDER ? "/" : "", NULL);

  return tdad_edit_find (move->edit, target, error);
}

/* A folder's files follow its directory; its workflow file is edited where it is now. */
static gboolean
readdress_below (const Move *move, const TdadNode *folder, GError **error)
{
  if (folder->kind != TDAD_NODE_FOLDER)
    return TRUE;

  g_autofree char *key = dup_new_key (move, folder);
  JsonObject *workflow = tdad_transaction_open (move->edit, key, error);
  JsonArray *entries = tdad_json_get_array (workflow, "nodes");
  for (guint i = 0; i < tdad_json_length (entries); i++) {
    JsonObject *json = tdad_json_object_at (entries, i);
    const char *id = tdad_json_get_string (json, "id");
    const TdadNode *child
        = id != NULL ? tdad_graph_resolve (move->before->graph, folder, id, NULL) : NULL;

    if (child == NULL || child->parent != folder)
      continue;

    g_autofree char *child_key = dup_new_key (move, child);
    json_object_set_string_member (json, "workflowId", key);
    if (child->kind == TDAD_NODE_FOLDER)
      json_object_set_string_member (json, "folderPath", child_key);
    if (!readdress_below (move, child, error))
      return FALSE;
  }
  return workflow != NULL;
}

static gboolean
update_stored_path (const Move *move, const TdadNode *feature, const char *member, const char *path,
                    GError **error)
{
  g_autofree char *now = path != NULL ? tdad_relocation_map (move->moves, path) : NULL;

  if (g_strcmp0 (now, path) == 0)
    return TRUE;

  JsonObject *json = tdad_workflow_open_node (move->edit, feature, error);
  JsonArray *list = tdad_json_get_array (json, member);
  for (guint i = 0; i < tdad_json_length (list); i++)
    if (tdad_json_string_at (list, i) != NULL
        && g_str_has_suffix (tdad_json_string_at (list, i), path))
      json_node_set_string (json_array_get_element (list, i), now);
  if (json != NULL && list == NULL)
    json_object_set_string_member (json, member, now);
  return json != NULL;
}

static gboolean
update_stored_paths (const Move *move, GError **error)
{
  GPtrArray *nodes = tdad_edit_get_graph (move->edit)->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    if (!update_stored_path (move, node, "bddSpecFile", node->stored_spec, error)
        || !update_stored_path (move, node, "testCodeFile", node->stored_test, error)
        || !update_stored_path (move, node, "actionFile", node->stored_action, error))
      return FALSE;
    for (guint j = 0; node->context_files != NULL && node->context_files[j] != NULL; j++)
      if (!update_stored_path (move, node, "contextFiles", node->context_files[j], error))
        return FALSE;
  }
  return TRUE;
}

static gboolean
restore_links (const Move *move, GError **error)
{
  for (guint i = 0; i < move->links->len; i += 2) {
    const TdadNode *from = find_now (move, move->links->pdata[i], error);
    const TdadNode *to = from != NULL ? find_now (move, move->links->pdata[i + 1], error) : NULL;

    if (to == NULL || !tdad_workflow_link (move->edit, from, to, error))
      return FALSE;
  }
  return TRUE;
}

/* A folder's prerequisites apply to everything in it, so a move alone can make a cycle. */
static gboolean
check_no_new_cycle (const Move *move, GError **error)
{
  g_autoptr (GPtrArray) earlier = tdad_graph_find_cycles (move->before->graph);
  g_autoptr (GPtrArray) cycles = tdad_graph_find_cycles (tdad_edit_get_graph (move->edit));

  if (cycles->len <= earlier->len)
    return TRUE;

  g_autofree char *path = tdad_cycle_describe (cycles->pdata[0]);
  return tdad_fail_invalid (error, _("that would make a cycle: %s"), path);
}

/* The results are copied rather than moved, so that they are still under the old keys after an
 * undo. */
static gboolean
copy_results (const Move *move, GError **error)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  if (tdad_file_exists (move->before->root, TDAD_STORE_FILE))
    tdad_node_collect_features (move->node, features);
  for (guint i = 0; i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];
    g_autofree char *key = dup_new_key (move, feature);

    if (!tdad_store_copy (move->before->root, feature->key, key, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
carry_out (Move *move, GError **error)
{
  gboolean is_at_top = move->folder->parent == NULL && move->node->kind == TDAD_NODE_FEATURE;
  g_autofree char *dir
      = g_build_filename (move->folder->dir, is_at_top ? "root" : "", move->name, NULL);

  if (!take_links_out (move, error)
      || !tdad_workflow_move (move->edit, move->node, move->folder->key, move->id, move->name,
                              error)
      || !tdad_transaction_commit (move->edit, error))
    return FALSE;
  move->moves = tdad_edit_move_files (move->edit, move->before, move->node, dir, move->name, error);
  return move->moves != NULL && readdress_below (move, move->node, error)
         && tdad_transaction_commit (move->edit, error)
         && find_now (move, move->node, error) != NULL && update_stored_paths (move, error)
         && restore_links (move, error) && tdad_transaction_commit (move->edit, error)
         && check_no_new_cycle (move, error) && copy_results (move, error);
}

static gboolean
move_one (TdadTransaction *edit, const char *target, const char *folder_key, GError **error)
{
  g_autoptr (TdadProject) before
      = tdad_project_ref ((TdadProject *)tdad_transaction_get_project (edit));
  const TdadNode *node = tdad_edit_find (edit, target, error);
  const TdadNode *folder = node != NULL ? tdad_edit_find_folder (edit, folder_key, error) : NULL;

  if (folder == NULL || !check_at_rest (before->root, node, error))
    return FALSE;
  if (tdad_node_is_within (folder, node))
    return tdad_fail_invalid (error, _("“%s” cannot be moved into itself"), node->title);
  if (node->parent == folder)
    return TRUE;

  gboolean is_feature = node->kind == TDAD_NODE_FEATURE;
  g_autofree char *old_name = g_path_get_basename (node->dir);
  g_autofree char *id = tdad_edit_dup_free_id (edit, folder_key, node->id, is_feature);
  g_autofree char *name = tdad_edit_dup_free_id (edit, folder_key, old_name, is_feature);
  g_autoptr (GPtrArray) links = g_ptr_array_new ();
  Move move = { edit, before, node, folder, id, name, links, NULL };
  gboolean is_done = carry_out (&move, error);

  g_clear_pointer (&move.moves, tdad_relocation_free);
  return is_done;
}

gboolean
tdad_edit_move_in (TdadTransaction *edit, const char *const *targets, const char *folder_key,
                   GError **error)
{
  for (guint i = 0; targets[i] != NULL; i++)
    if (!move_one (edit, targets[i], folder_key, error))
      return FALSE;
  return TRUE;
}

GPtrArray *
tdad_move_list_sealed (const TdadStatus *status, GPtrArray *nodes)
{
  g_autoptr (GPtrArray) touched = g_ptr_array_new ();
  GPtrArray *sealed = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    tdad_node_collect_features (nodes->pdata[i], touched);
  for (guint i = 0, n_moved = touched->len; i < n_moved; i++)
    g_ptr_array_extend (touched, ((TdadNode *)touched->pdata[i])->dependants, NULL, NULL);
  for (guint i = 0; i < touched->len; i++)
    if (tdad_status_get (status, touched->pdata[i])->has_proof
        && !g_ptr_array_find (sealed, touched->pdata[i], NULL))
      g_ptr_array_add (sealed, touched->pdata[i]);
  return sealed;
}
