#include "project/tdad-feature-owners.h"

#include "project/tdad-feature-files.h"

struct TdadFeatureOwners {
  const TdadGraph *graph;
  GHashTable *by_path;
};

TdadFeatureOwners *
tdad_feature_owners_new (const TdadProject *project)
{
  TdadFeatureOwners *self = g_new0 (TdadFeatureOwners, 1);

  self->graph = project->graph;
  self->by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    TdadNode *node = project->graph->nodes->pdata[i];
    const char *stored[] = { node->stored_spec, node->stored_test, node->stored_action };

    for (TdadFeatureFile role = 0; node->kind == TDAD_NODE_FEATURE && role < TDAD_N_FEATURE_FILES;
         role++) {
      if (stored[role] != NULL)
        g_hash_table_insert (self->by_path, g_strdup (stored[role]), node);
      /* Only a feature without a fileName can have other files outside its directory. */
      if (!node->has_file_name)
        g_hash_table_insert (self->by_path, tdad_feature_find_file (project, node, role), node);
    }
  }
  return self;
}

void
tdad_feature_owners_free (TdadFeatureOwners *self)
{
  g_hash_table_unref (self->by_path);
  g_free (self);
}

const TdadNode *
tdad_feature_owners_find (const TdadFeatureOwners *self, const char *path)
{
  const TdadNode *owner = g_hash_table_lookup (self->by_path, path);

  return owner != NULL ? owner : tdad_graph_find_owner (self->graph, path);
}
