#include "graph/tdad-graph.h"

#include "base/tdad-path.h"

static void
free_node (gpointer data)
{
  TdadNode *node = data;

  g_free (node->key);
  g_free (node->id);
  g_free (node->title);
  g_free (node->description);
  g_free (node->dir);
  g_free (node->workflow_file);
  g_free (node->name);
  g_free (node->stored_spec);
  g_free (node->stored_test);
  g_free (node->stored_action);
  g_strfreev (node->test_layers);
  g_strfreev (node->context_files);
  g_ptr_array_unref (node->prerequisites);
  g_ptr_array_unref (node->dependants);
  g_clear_pointer (&node->children, g_ptr_array_unref);
  g_clear_pointer (&node->ghost_positions, g_hash_table_unref);
  g_free (node);
}

static void
index_by_id (TdadGraph *self, TdadNode *node)
{
  GPtrArray *namesakes = g_hash_table_lookup (self->by_id, node->id);

  if (namesakes == NULL) {
    namesakes = g_ptr_array_new ();
    g_hash_table_insert (self->by_id, node->id, namesakes);
  }
  g_ptr_array_add (namesakes, node);
}

static TdadNode *
add_node (TdadGraph *self, TdadNodeKind kind, TdadNode *parent, const char *id, const char *key)
{
  GHashTable *table = kind == TDAD_NODE_FOLDER ? self->folders : self->features;

  if (g_hash_table_contains (table, key))
    return NULL;

  TdadNode *node = g_new0 (TdadNode, 1);
  node->kind = kind;
  node->index = self->nodes->len;
  node->key = g_strdup (key);
  node->id = g_strdup (id);
  node->parent = parent;
  node->prerequisites = g_ptr_array_new ();
  node->dependants = g_ptr_array_new ();
  if (kind == TDAD_NODE_FOLDER) {
    node->children = g_ptr_array_new ();
    node->ghost_positions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  }
  g_ptr_array_add (self->nodes, node);
  g_hash_table_insert (table, node->key, node);
  if (parent != NULL) {
    g_ptr_array_add (parent->children, node);
    index_by_id (self, node);
  }
  return node;
}

TdadGraph *
tdad_graph_new (void)
{
  TdadGraph *self = g_new0 (TdadGraph, 1);

  self->nodes = g_ptr_array_new_with_free_func (free_node);
  self->features = g_hash_table_new (g_str_hash, g_str_equal);
  self->folders = g_hash_table_new (g_str_hash, g_str_equal);
  self->by_id
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  self->by_dir = g_hash_table_new (g_str_hash, g_str_equal);
  self->root = add_node (self, TDAD_NODE_FOLDER, NULL, "", "");
  return self;
}

void
tdad_graph_free (TdadGraph *self)
{
  g_hash_table_unref (self->features);
  g_hash_table_unref (self->folders);
  g_hash_table_unref (self->by_id);
  g_hash_table_unref (self->by_dir);
  g_ptr_array_unref (self->nodes);
  g_free (self);
}

TdadNode *
tdad_graph_add_feature (TdadGraph *self, TdadNode *parent, const char *id)
{
  g_autofree char *key = tdad_key_join (parent->key, id);

  return add_node (self, TDAD_NODE_FEATURE, parent, id, key);
}

TdadNode *
tdad_graph_add_folder (TdadGraph *self, TdadNode *parent, const char *id, const char *path)
{
  return add_node (self, TDAD_NODE_FOLDER, parent, id, path);
}

void
tdad_graph_link (TdadNode *prerequisite, TdadNode *dependant)
{
  /* Search the shorter side, so that a node with thousands of links stays cheap. */
  gboolean is_linked = dependant->prerequisites->len < prerequisite->dependants->len
                           ? g_ptr_array_find (dependant->prerequisites, prerequisite, NULL)
                           : g_ptr_array_find (prerequisite->dependants, dependant, NULL);

  if (is_linked)
    return;
  g_ptr_array_add (dependant->prerequisites, prerequisite);
  g_ptr_array_add (prerequisite->dependants, dependant);
}

TdadNode *
tdad_graph_get_feature (const TdadGraph *self, const char *key)
{
  return g_hash_table_lookup (self->features, key);
}

TdadNode *
tdad_graph_get_folder (const TdadGraph *self, const char *key)
{
  return g_hash_table_lookup (self->folders, key);
}

void
tdad_graph_set_feature_dir (TdadGraph *self, TdadNode *feature, char *dir)
{
  feature->dir = dir;
  if (!g_hash_table_contains (self->by_dir, dir))
    g_hash_table_insert (self->by_dir, dir, feature);
}

TdadNode *
tdad_graph_find_owner (const TdadGraph *self, const char *path)
{
  return tdad_path_look_up (self->by_dir, path);
}

gboolean
tdad_node_is_within (const TdadNode *node, const TdadNode *ancestor)
{
  while (node != NULL && node != ancestor)
    node = node->parent;
  return node != NULL;
}

void
tdad_node_collect_features (const TdadNode *node, GPtrArray *features)
{
  if (node->kind == TDAD_NODE_FEATURE)
    g_ptr_array_add (features, (gpointer)node);
  else
    for (guint i = 0; i < node->children->len; i++)
      tdad_node_collect_features (node->children->pdata[i], features);
}

char *
tdad_key_join (const char *folder_key, const char *id)
{
  return folder_key[0] == '\0' ? g_strdup (id) : g_strconcat (folder_key, "/", id, NULL);
}

GPtrArray *
tdad_nodes_list_keys (GPtrArray *nodes)
{
  GPtrArray *keys = g_ptr_array_new_null_terminated (nodes->len + 1, NULL, TRUE);

  for (guint i = 0; i < nodes->len; i++)
    g_ptr_array_add (keys, ((TdadNode *)nodes->pdata[i])->key);
  return keys;
}
