#include "autopilot/tdad-gate-by-hand.h"

#include "autopilot/tdad-by-hand.h"
#include "autopilot/tdad-gate-private.h"
#include "autopilot/tdad-regressions.h"
#include "git/tdad-checkout.h"
#include "graph/tdad-order.h"

gboolean
tdad_gate_find_built_by_hand (TdadGate *self, const TdadStatus *status,
                              const TdadRunOptions *options, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TdadIsolation *isolation = self->isolation;
  g_autoptr (GPtrArray) paths = tdad_isolation_list_uncommitted (isolation, error);
  g_autoptr (GPtrArray) suspects
      = paths != NULL ? tdad_by_hand_list_suspects (status, paths, FALSE) : NULL;

  if (suspects == NULL || suspects->len == 0)
    return suspects != NULL;
  tdad_keep_plan_files (status->project, paths);

  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (suspects);
  g_autofree char *draft = tdad_checkout_draft_commit (isolation->home, paths, error);
  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) runs
      = draft != NULL ? tdad_gate_run_at (self, draft, (const char *const *)keys->pdata, options,
                                          &project, error)
                      : NULL;
  for (guint i = 0; runs != NULL && i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    tdad_isolation_set_built_by_hand (isolation, run->feature->key, tdad_run_has_failed (run));
  }
  return runs != NULL;
}

void
tdad_gate_drop_built_by_hand (TdadGate *self, GPtrArray *runs, guint first)
{
  for (guint i = runs->len; i-- > first;)
    if (tdad_isolation_is_built_by_hand (self->isolation,
                                         ((TdadFeatureRun *)runs->pdata[i])->feature->key))
      g_ptr_array_remove_index (runs, i);
}
