#include "landing/tdad-clean-checkout.h"

#include "git/tdad-worktree.h"
#include "landing/tdad-regressions.h"
#include "proof/tdad-test-turn.h"
#include "runner/tdad-check-command.h"

TdadCleanCheckout *
tdad_clean_checkout_new (TdadRepository *repository)
{
  TdadCleanCheckout *self = g_new0 (TdadCleanCheckout, 1);

  self->repository = repository;
  self->slot = tdad_slot_new (repository, TDAD_GATE_SLOT);
  g_mutex_init (&self->lock);
  return self;
}

void
tdad_clean_checkout_free (TdadCleanCheckout *self)
{
  tdad_slot_remove (self->slot);
  tdad_slot_free (self->slot);
  g_free (self->last_landed);
  g_free (self->checked_commit);
  g_clear_pointer (&self->check_results, g_ptr_array_unref);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
tdad_clean_checkout_drop_built_by_hand (TdadCleanCheckout *self, GPtrArray *runs, guint first)
{
  for (guint i = runs->len; i-- > first;)
    if (tdad_repository_is_built_by_hand (self->repository,
                                          ((TdadFeatureRun *)runs->pdata[i])->feature->key))
      g_ptr_array_remove_index (runs, i);
}

/* The user's settings say what is copied; the commit's own say what is installed and run. */
TdadProject *
tdad_clean_checkout_open (TdadCleanCheckout *self, const char *commit, GCancellable *cancel,
                          GError **error)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (self->repository->home, problems);

  if (!tdad_slot_check_out (self->slot, config, commit, NULL, error))
    return NULL;

  g_autoptr (TdadProject) project = tdad_project_load (self->slot->root);
  if (!tdad_slot_install (self->slot, project->config, cancel, error))
    return NULL;
  /* An install may have rewritten a lockfile, and it is the commit that is tested. */
  return tdad_worktree_restore (self->slot->worktree, error) ? g_steal_pointer (&project) : NULL;
}

GPtrArray *
tdad_clean_checkout_run_at (TdadCleanCheckout *self, const char *commit, const char *const *keys,
                            const TdadRunOptions *options, TdadProject **project, GError **error)
{
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  if ((*project = tdad_clean_checkout_open (self, commit, options->cancel, error)) == NULL)
    return NULL;
  for (guint i = 0; keys[i] != NULL; i++) {
    const TdadNode *feature = tdad_graph_get_feature ((*project)->graph, keys[i]);
    if (feature != NULL
        && tdad_feature_runs_add_sealed (runs, self->repository->home, *project, feature, error)
               == NULL)
      return NULL;
  }
  return tdad_slot_run_tests (self->slot, *project, runs, options, error) ? g_steal_pointer (&runs)
                                                                          : NULL;
}

TdadProject *
tdad_clean_checkout_open_tip (TdadCleanCheckout *self, GCancellable *cancel, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_repository_dup_tip (self->repository, error);

  return tip != NULL ? tdad_clean_checkout_open (self, tip, cancel, error) : NULL;
}

GPtrArray *
tdad_clean_checkout_try_tip (TdadCleanCheckout *self, const char *const *keys,
                             const TdadRunOptions *options, TdadProject **project, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_repository_dup_tip (self->repository, error);

  return tip != NULL ? tdad_clean_checkout_run_at (self, tip, keys, options, project, error) : NULL;
}

gboolean
tdad_clean_checkout_run_tip (TdadCleanCheckout *self, const char *const *keys,
                             const TdadRunOptions *options, GError **error)
{
  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) runs = tdad_clean_checkout_try_tip (self, keys, options, &project, error);

  return runs != NULL && tdad_feature_runs_record (self->repository->home, runs, error);
}

gboolean
tdad_clean_checkout_run_proven (TdadCleanCheckout *self, const TdadRunOptions *options,
                                GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_repository_dup_tip (self->repository, error);

  if (tip == NULL || g_strcmp0 (tip, self->last_landed) == 0)
    return tip != NULL;

  g_autoptr (TdadProject) project = tdad_clean_checkout_open (self, tip, options->cancel, error);
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();
  if (project == NULL
      || !tdad_regressions_add_proven (runs, self->repository->home, project, error))
    return FALSE;
  tdad_clean_checkout_drop_built_by_hand (self, runs, 0);
  return tdad_slot_run_tests (self->slot, project, runs, options, error)
         && tdad_regressions_record (self->repository->home, runs, error);
}

GPtrArray *
tdad_clean_checkout_run_checks (TdadCleanCheckout *self, const TdadProject *project,
                                const char *commit, const TdadRunOptions *options, GError **error)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);

  if (checks->len == 0)
    return tdad_check_results_new ();

  g_auto (GStrv) variables = tdad_slot_dup_environment (self->slot, project->config);
  TdadRunOptions in_slot = *options;
  G_GNUC_UNUSED g_autoptr (TdadLock) turn
      = tdad_test_turn_take (self->repository->home, options->cancel);

  in_slot.variables = (const char *const *)variables;
  /* A linter must not see what the features' tests have left behind. */
  return tdad_slot_tidy (self->slot, commit, NULL, error)
             ? tdad_checks_run (project, TRUE, &in_slot, error)
             : NULL;
}

void
tdad_clean_checkout_keep_checks (TdadCleanCheckout *self, const char *commit, GPtrArray *results)
{
  g_free (self->checked_commit);
  g_clear_pointer (&self->check_results, g_ptr_array_unref);
  self->checked_commit = g_strdup (commit);
  self->check_results = g_ptr_array_ref (results);
}

GPtrArray *
tdad_clean_checkout_check_at (TdadCleanCheckout *self, const char *commit,
                              const TdadRunOptions *options, GError **error)
{
  if (g_strcmp0 (commit, self->checked_commit) == 0)
    return g_ptr_array_ref (self->check_results);

  g_autoptr (TdadProject) project = tdad_clean_checkout_open (self, commit, options->cancel, error);
  GPtrArray *results = project != NULL
                           ? tdad_clean_checkout_run_checks (self, project, commit, options, error)
                           : NULL;

  if (results != NULL)
    tdad_clean_checkout_keep_checks (self, commit, results);
  return results;
}

GPtrArray *
tdad_clean_checkout_check_tip (TdadCleanCheckout *self, gboolean afresh,
                               const TdadRunOptions *options, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_repository_dup_tip (self->repository, error);

  if (afresh)
    g_clear_pointer (&self->checked_commit, g_free);
  return tip != NULL ? tdad_clean_checkout_check_at (self, tip, options, error) : NULL;
}
