#include "guard/tdad-guard-features.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "stack/tdad-language.h"
#include "store/tdad-store.h"

GPtrArray *
tdad_guard_list_red_features (const TdadGuard *self)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (self->root, NULL);
  g_autoptr (GHashTable) red = tdad_text_set_new ();
  g_autoptr (TdadProject) project = NULL;
  GHashTableIter iter;
  gpointer key = NULL;
  gpointer record = NULL;

  if (records == NULL)
    return tdad_text_set_list (red);
  for (g_hash_table_iter_init (&iter, records); g_hash_table_iter_next (&iter, &key, &record);) {
    if (((TdadRecord *)record)->state != TDAD_STATE_RED)
      continue;
    if (project == NULL)
      project = tdad_project_load (self->root);
    /* The store may still have one that was removed, or that is on another branch. */
    if (tdad_graph_get_feature (project->graph, key) != NULL)
      g_hash_table_add (red, g_strdup (key));
  }
  return tdad_text_set_list (red);
}

void
tdad_guard_note_feature_file (TdadGuard *self, const char *path)
{
  if (!tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER) || !tdad_language_is_program (path))
    return;

  g_autoptr (TdadProject) project = tdad_project_load (self->root);
  const TdadNode *feature = tdad_graph_find_owner (project->graph, path);
  g_autoptr (TdadConversation) conversation = feature != NULL ? tdad_guard_edit (self, NULL) : NULL;

  if (conversation == NULL)
    return;
  if (!g_ptr_array_find_with_equal_func (conversation->features, feature->key, g_str_equal, NULL))
    g_ptr_array_add (conversation->features, g_strdup (feature->key));
  tdad_conversation_save (conversation, NULL);
  tdad_guard_say (self, "Run `tdad run %s`. While that is red, the implementation can be edited.",
                  feature->key);
}
