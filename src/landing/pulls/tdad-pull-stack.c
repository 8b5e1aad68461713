#include "landing/pulls/tdad-pull-stack.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include <glib/gi18n.h>

const TdadPull *
tdad_pulls_get_open (GHashTable *pulls, const char *key)
{
  const TdadPull *pull = g_hash_table_lookup (pulls, key);

  return pull != NULL && pull->state == TDAD_PULL_OPEN ? pull : NULL;
}

GPtrArray *
tdad_pulls_list_beneath (GHashTable *pulls, const TdadNode *feature)
{
  g_autoptr (GPtrArray) upstream = tdad_node_list_upstream (feature);
  g_autoptr (GHashTable) covered = g_hash_table_new (NULL, NULL);
  GPtrArray *tops = g_ptr_array_new ();

  for (guint i = 0; i < upstream->len; i++) {
    const TdadNode *node = upstream->pdata[i];
    g_autoptr (GPtrArray) lower
        = tdad_pulls_get_open (pulls, node->key) != NULL && !g_hash_table_contains (covered, node)
              ? tdad_node_list_upstream (node)
              : NULL;

    for (guint j = 0; lower != NULL && j < lower->len; j++)
      g_hash_table_add (covered, lower->pdata[j]);
  }
  for (guint i = 0; i < upstream->len; i++) {
    const TdadPull *pull = tdad_pulls_get_open (pulls, ((TdadNode *)upstream->pdata[i])->key);

    if (pull != NULL && !g_hash_table_contains (covered, upstream->pdata[i]))
      g_ptr_array_add (tops, (gpointer)pull);
  }
  return tops;
}

char *
tdad_pulls_describe_obstacle (GPtrArray *beneath)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  if (beneath->len < 2)
    return NULL;
  for (guint i = 0; i < beneath->len; i++)
    g_ptr_array_add (keys, ((TdadPull *)beneath->pdata[i])->key);

  g_autofree char *list = tdad_text_list (keys);
  return tdad_reason_new (N_("waits until the pull requests of all but one of %s are merged"),
                          list);
}
