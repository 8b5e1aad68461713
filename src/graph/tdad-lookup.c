#include "graph/tdad-lookup.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include <glib/gi18n.h>

/* The id may be a feature's or a folder's. */
static TdadNode *
find_child (const TdadGraph *self, const TdadNode *folder, const char *id)
{
  g_autofree char *key = tdad_key_join (folder->key, id);
  TdadNode *feature = tdad_graph_get_feature (self, key);
  GPtrArray *namesakes = g_hash_table_lookup (self->by_id, id);

  if (feature != NULL && feature->parent == folder)
    return feature;
  for (guint i = 0; namesakes != NULL && i < namesakes->len; i++)
    if (((TdadNode *)namesakes->pdata[i])->parent == folder)
      return namesakes->pdata[i];
  return NULL;
}

static TdadNode *
find_unique (const TdadGraph *self, const char *id, GError **error)
{
  GPtrArray *namesakes = g_hash_table_lookup (self->by_id, id);

  if (namesakes == NULL) {
    tdad_fail_invalid (error, _("there is no feature or folder “%s”"), id);
    return NULL;
  }
  if (namesakes->len > 1) {
    g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (namesakes);
    g_autofree char *list = tdad_text_list (keys);
    tdad_fail_invalid (error, _("“%s” is ambiguous; write one of %s"), id, list);
    return NULL;
  }
  return namesakes->pdata[0];
}

TdadNode *
tdad_graph_find_target (const TdadGraph *self, const char *target, GError **error)
{
  gboolean wants_folder = g_str_has_suffix (target, "/");
  g_autofree char *key = g_strndup (target, strlen (target) - wants_folder);
  TdadNode *node = wants_folder ? NULL : tdad_graph_get_feature (self, key);

  /* An empty word is more likely an unset variable than the whole project. */
  if (node == NULL && target[0] != '\0')
    node = tdad_graph_get_folder (self, key);
  return node != NULL ? node : find_unique (self, target, error);
}

GPtrArray *
tdad_graph_select (const TdadGraph *self, const char *const *targets, GError **error)
{
  g_autoptr (GPtrArray) order = tdad_graph_order (self);
  g_autofree gboolean *is_named = g_new0 (gboolean, self->nodes->len);

  if (targets == NULL || targets[0] == NULL)
    return g_steal_pointer (&order);
  for (guint i = 0; targets[i] != NULL; i++) {
    TdadNode *node = tdad_graph_find_target (self, targets[i], error);
    if (node == NULL)
      return NULL;
    is_named[node->index] = TRUE;
  }

  GPtrArray *selected = g_ptr_array_new ();
  for (guint i = 0; i < order->len; i++) {
    const TdadNode *named = order->pdata[i];
    while (named != NULL && !is_named[named->index])
      named = named->parent;
    if (named != NULL)
      g_ptr_array_add (selected, order->pdata[i]);
  }
  return selected;
}

/* `<folder path>/<id>`, where the extension calls the root `root` or `default`. */
static TdadNode *
find_qualified (const TdadGraph *self, const char *spelling)
{
  g_autofree char *path = g_strdelimit (g_strdup (spelling), "\\", '/');
  char *slash = strrchr (path, '/');

  if (slash == NULL)
    return NULL;
  *slash = '\0';

  TdadNode *folder = tdad_graph_get_folder (self, path);
  TdadNode *node = folder != NULL ? find_child (self, folder, slash + 1) : NULL;
  if (node == NULL && (g_str_equal (path, "root") || g_str_equal (path, "default")))
    node = find_child (self, self->root, slash + 1);
  return node != NULL ? node : tdad_graph_get_folder (self, spelling);
}

TdadNode *
tdad_graph_resolve (const TdadGraph *self, const TdadNode *folder, const char *spelling,
                    GError **error)
{
  TdadNode *node = find_child (self, folder, spelling);

  if (node == NULL)
    node = find_qualified (self, spelling);
  return node != NULL ? node : find_unique (self, spelling, error);
}

char *
tdad_graph_spell (const TdadNode *folder, const TdadNode *node)
{
  if (node->parent == folder)
    return g_strdup (node->id);
  return g_strconcat (node->parent->parent != NULL ? node->parent->key : "root", "/", node->id,
                      NULL);
}

char *
tdad_node_dup_target (const TdadNode *node)
{
  return g_strconcat (node->key, node->kind == TDAD_NODE_FOLDER ? "/" : "", NULL);
}
