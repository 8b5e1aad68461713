#include "edit/tdad-edit-nodes.h"

#include "base/tdad-error.h"
#include "project/tdad-scaffold.h"
#include <glib/gi18n.h>

const TdadGraph *
tdad_edit_get_graph (TdadTransaction *edit)
{
  return tdad_transaction_get_project (edit)->graph;
}

const TdadNode *
tdad_edit_find (TdadTransaction *edit, const char *target, GError **error)
{
  const TdadNode *node
      = tdad_project_find_target (tdad_transaction_get_project (edit), target, error);

  if (node != NULL && node->parent == NULL) {
    tdad_fail_invalid (error, "%s", _("name a feature or a folder, not the whole project"));
    return NULL;
  }
  return node;
}

GPtrArray *
tdad_edit_find_all (TdadTransaction *edit, const char *const *targets, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; targets[i] != NULL; i++) {
    const TdadNode *node = tdad_edit_find (edit, targets[i], error);

    if (node == NULL)
      return NULL;
    g_ptr_array_add (nodes, (gpointer)node);
  }
  return g_steal_pointer (&nodes);
}

const TdadNode *
tdad_edit_find_folder (TdadTransaction *edit, const char *key, GError **error)
{
  const TdadNode *folder = tdad_graph_get_folder (tdad_edit_get_graph (edit), key);

  if (folder == NULL)
    tdad_fail_invalid (error, _("there is no folder “%s”"), key);
  return folder;
}

gboolean
tdad_edit_commit (TdadTransaction *edit, GPtrArray *changed, GError **error)
{
  /* The commit loads the project anew, and these nodes must outlive that. */
  g_autoptr (TdadProject) before
      = tdad_project_ref ((TdadProject *)tdad_transaction_get_project (edit));

  if (!tdad_transaction_commit (edit, error))
    return FALSE;
  for (guint i = 0; i < changed->len; i++) {
    const TdadNode *earlier = changed->pdata[i];
    const TdadNode *feature = tdad_graph_get_feature (tdad_edit_get_graph (edit), earlier->key);

    if (feature != NULL && earlier->kind == TDAD_NODE_FEATURE
        && !tdad_scaffold_refresh (tdad_transaction_get_journal (edit),
                                   tdad_transaction_get_project (edit), feature, earlier, error))
      return FALSE;
  }
  return TRUE;
}
