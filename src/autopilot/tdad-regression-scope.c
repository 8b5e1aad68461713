#include "autopilot/tdad-regression-scope.h"

#include "base/tdad-error.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

void
tdad_regression_scope_add_doubtful (const TdadStatus *status, GPtrArray *features, GPtrArray *rerun)
{
  for (guint i = 0; i < features->len; i++) {
    const TdadNodeStatus *node = tdad_status_get (status, features->pdata[i]);

    if (node->has_proof && !node->has_job
        && (node->state != TDAD_STATE_GREEN || node->n_regressions > 0)
        && !g_ptr_array_find (rerun, node->node, NULL))
      g_ptr_array_add (rerun, features->pdata[i]);
  }
}

gboolean
tdad_regression_scope_is_in_doubt (const TdadRecord *record)
{
  return record != NULL && record->state == TDAD_STATE_REVIEW && !record->has_job;
}

/* "No regressions" must not be the answer for tests that could not run. */
static gboolean
check_has_run (const char *key, const TdadRecord *record, GError **error)
{
  return record == NULL || record->state != TDAD_STATE_ERROR || record->has_job
         || tdad_fail_cannot_run (error, _("%s could not run, so its regressions are unknown: %s"),
                                  key, record->reason);
}

gboolean
tdad_regression_scope_narrow (const TdadStatus *before, GPtrArray *features, GPtrArray *notices,
                              GError **error)
{
  const char *root = before->project->root;
  g_autoptr (GHashTable) all = tdad_history_read_marks (root, error);
  g_autoptr (GHashTable) records = all != NULL ? tdad_store_read_records (root, error) : NULL;

  if (records == NULL)
    return FALSE;
  for (guint i = features->len; i-- > 0;) {
    const TdadNodeStatus *node = tdad_status_get (before, features->pdata[i]);
    const TdadTestMarks *marks = g_hash_table_lookup (all, node->node->key);
    const TdadRecord *record = g_hash_table_lookup (records, node->node->key);

    if ((marks != NULL && marks->n_regressions > 0) || tdad_regression_scope_is_in_doubt (record))
      continue;
    if (node->has_proof && !check_has_run (node->node->key, record, error))
      return FALSE;
    if (node->n_regressions > 0)
      g_ptr_array_add (
          notices, g_strdup_printf (_("%s passes now. If only your uncommitted edits break it, "
                                      "commit them, or work in place."),
                                    node->node->key));
    g_ptr_array_remove_index (features, i);
  }
  return TRUE;
}
