#include "status/tdad-readiness.h"

static gboolean
is_met (const TdadNodeStatus *status)
{
  if (status->node->kind == TDAD_NODE_FOLDER)
    return status->n_in_state[TDAD_STATE_GREEN] + status->n_in_state[TDAD_STATE_STALE]
           == status->n_features;
  return status->state == TDAD_STATE_GREEN || status->state == TDAD_STATE_STALE;
}

/* A folder's prerequisites apply to everything in it. */
static gboolean
are_prerequisites_met (const TdadStatus *status, const TdadNode *node)
{
  for (; node != NULL; node = node->parent)
    for (guint i = 0; i < node->prerequisites->len; i++)
      if (!is_met (tdad_status_get (status, node->prerequisites->pdata[i])))
        return FALSE;
  return TRUE;
}

static gboolean
mark (const TdadStatus *status, const TdadNode *node, gboolean *is_ready)
{
  const TdadNodeStatus *own = tdad_status_get (status, node);

  if (node->kind == TDAD_NODE_FEATURE)
    is_ready[node->index]
        = (own->condition == TDAD_CONDITION_PENDING || own->condition == TDAD_CONDITION_RED)
          && own->activity == TDAD_ACTIVITY_NONE && are_prerequisites_met (status, node);
  for (guint i = 0; node->children != NULL && i < node->children->len; i++)
    is_ready[node->index] |= mark (status, node->children->pdata[i], is_ready);
  return is_ready[node->index];
}

gboolean *
tdad_status_find_ready (const TdadStatus *status, const TdadNode *folder)
{
  gboolean *is_ready = g_new0 (gboolean, status->project->graph->nodes->len);

  mark (status, folder, is_ready);
  return is_ready;
}

GPtrArray *
tdad_status_list_awaited (const TdadStatus *status, const TdadNode *node)
{
  GPtrArray *awaited = g_ptr_array_new ();

  if (is_met (tdad_status_get (status, node)))
    return awaited;
  for (; node != NULL; node = node->parent)
    for (guint i = 0; i < node->prerequisites->len; i++)
      if (!is_met (tdad_status_get (status, node->prerequisites->pdata[i]))
          && !g_ptr_array_find (awaited, node->prerequisites->pdata[i], NULL))
        g_ptr_array_add (awaited, node->prerequisites->pdata[i]);
  return awaited;
}

GPtrArray *
tdad_list_runnable (const TdadStatus *status, const TdadNode *node, gboolean only_stale)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  GPtrArray *runnable = g_ptr_array_new ();

  tdad_node_collect_features (node, features);
  for (guint i = 0; i < features->len; i++) {
    const TdadNodeStatus *each = tdad_status_get (status, features->pdata[i]);

    if (each->has_tests_here && (!only_stale || each->state == TDAD_STATE_STALE))
      g_ptr_array_add (runnable, features->pdata[i]);
  }
  return runnable;
}
