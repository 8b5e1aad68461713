#include "landing/tdad-first-runs.h"

#include "landing/tdad-regressions.h"
#include "store/tdad-store.h"

static GPtrArray *
list_never_run (const TdadStatus *status, GPtrArray *planned, GHashTable *records)
{
  GPtrArray *features = g_ptr_array_new ();

  for (guint i = 0; i < status->project->graph->nodes->len; i++) {
    const TdadNodeStatus *node = &status->nodes[i];
    const TdadRecord *record = g_hash_table_lookup (records, node->node->key);
    /* Nothing else could break the only feature of a run. */
    gboolean is_alone = planned->len == 1 && planned->pdata[0] == node->node;

    if (node->has_tests && !node->has_proof && !node->has_job && !is_alone
        && (record == NULL || record->state == TDAD_STATE_PENDING))
      g_ptr_array_add (features, (gpointer)node->node);
  }
  return features;
}

gboolean
tdad_first_runs_take (const TdadStatus *status, GPtrArray *planned, TdadCleanCheckout *clean,
                      const TdadRunOptions *options, GError **error)
{
  const TdadProject *project = status->project;
  g_autoptr (GHashTable) records = tdad_store_read_records (project->root, error);
  g_autoptr (GPtrArray) features
      = records != NULL ? list_never_run (status, planned, records) : NULL;

  if (features == NULL || features->len == 0)
    return features != NULL;

  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (features);
  g_autoptr (TdadProject) at_tip = NULL;
  g_autoptr (GPtrArray) runs
      = clean != NULL ? tdad_clean_checkout_try_tip (clean, (const char *const *)keys->pdata,
                                                     options, &at_tip, error)
                      : tdad_feature_runs_new ();

  for (guint i = 0; clean == NULL && i < features->len; i++)
    tdad_feature_runs_add (runs, features->pdata[i], NULL);
  return runs != NULL
         && (clean != NULL
             || tdad_feature_runs_execute (project->root, project, runs, options, error))
         && tdad_regressions_record (project->root, runs, error);
}
