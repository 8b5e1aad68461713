#include "landing/tdad-built-by-hand.h"

#include "git/tdad-checkout.h"
#include "graph/tdad-order.h"
#include "landing/tdad-clean-checkout.h"
#include "landing/tdad-regressions.h"
#include "workspace/tdad-by-hand.h"

gboolean
tdad_find_built_by_hand (TdadCleanCheckout *self, const TdadStatus *status,
                         const TdadRunOptions *options, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TdadRepository *repository = self->repository;
  g_autoptr (GPtrArray) paths = tdad_repository_list_uncommitted (repository, error);
  g_autoptr (GPtrArray) suspects
      = paths != NULL ? tdad_by_hand_list_suspects (status, paths, FALSE) : NULL;

  if (suspects == NULL || suspects->len == 0)
    return suspects != NULL;
  tdad_keep_plan_files (status->project, paths);

  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (suspects);
  g_autofree char *draft = tdad_checkout_draft_commit (repository->home, paths, error);
  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) runs
      = draft != NULL ? tdad_clean_checkout_run_at (self, draft, (const char *const *)keys->pdata,
                                                    options, &project, error)
                      : NULL;
  for (guint i = 0; runs != NULL && i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    tdad_repository_set_built_by_hand (repository, run->feature->key, tdad_run_has_failed (run));
  }
  return runs != NULL;
}
