#include "landing/tdad-clean-checkout.h"

#include "git/tdad-worktree.h"
#include "landing/tdad-regressions.h"
#include "landing/tdad-reputation.h"
#include "proof/tdad-test-turn.h"
#include "runner/tdad-check-command.h"

static TdadCleanCheckout *
make (TdadRepository *repository, TdadSlot *slot)
{
  TdadCleanCheckout *self = g_new0 (TdadCleanCheckout, 1);

  self->repository = repository;
  self->first = self;
  self->slot = slot;
  self->checks
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  self->failures
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)tdad_result_free);
  self->reputations = tdad_reputations_new ();
  g_mutex_init (&self->lock);
  g_mutex_init (&self->checks_lock);
  return self;
}

TdadCleanCheckout *
tdad_clean_checkout_new (TdadRepository *repository)
{
  return make (repository, tdad_slot_new (repository, TDAD_GATE_SLOT));
}

TdadCleanCheckout *
tdad_clean_checkout_new_spare (TdadCleanCheckout *first)
{
  TdadCleanCheckout *self
      = make (first->repository, tdad_slot_new_named (first->repository, "staging"));

  self->first = first;
  return self;
}

void
tdad_clean_checkout_free (TdadCleanCheckout *self)
{
  tdad_slot_remove (self->slot);
  tdad_slot_free (self->slot);
  g_free (self->last_landed);
  g_hash_table_unref (self->checks);
  g_hash_table_unref (self->failures);
  g_hash_table_unref (self->reputations);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->checks_lock);
  g_free (self);
}

static gboolean
is_built_by_hand (gpointer key, gpointer value, gpointer repository)
{
  return tdad_repository_is_built_by_hand (repository, key);
}

GHashTable *
tdad_clean_checkout_list_protected (TdadCleanCheckout *self, const TdadProject *project,
                                    const char *const *among, GError **error)
{
  GHashTable *keys
      = tdad_regressions_list_protected (self->repository->home, project, among, error);

  if (keys != NULL)
    g_hash_table_foreach_remove (keys, is_built_by_hand, self->repository);
  return keys;
}

/* The user's own settings say which ignored files are copied. The settings in the commit say what
 * is installed and run. */
gboolean
tdad_clean_checkout_reset (TdadCleanCheckout *self, const char *commit, GError **error)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (self->repository->home, problems);

  return tdad_slot_check_out (self->slot, config, commit, NULL, error);
}

TdadProject *
tdad_clean_checkout_open (TdadCleanCheckout *self, const char *commit, GCancellable *cancel,
                          GError **error)
{
  if (!tdad_clean_checkout_reset (self, commit, error))
    return NULL;

  g_autoptr (TdadProject) project = tdad_project_load (self->slot->root);
  if (!tdad_slot_install (self->slot, project->config, cancel, error))
    return NULL;
  /* An install may have rewritten a lockfile, and it is the commit that is tested. */
  return tdad_worktree_restore (self->slot->worktree, error) ? g_steal_pointer (&project) : NULL;
}

static GPtrArray *
run_features (TdadCleanCheckout *self, const TdadProject *project, const char *const *keys,
              const TdadRunOptions *options, GError **error)
{
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  for (guint i = 0; keys[i] != NULL; i++) {
    const TdadNode *feature = tdad_graph_get_feature (project->graph, keys[i]);
    if (feature != NULL
        && tdad_feature_runs_add_sealed (runs, self->repository->home, project, feature, error)
               == NULL)
      return NULL;
  }
  return tdad_slot_run_tests (self->slot, project, runs, options, error) ? g_steal_pointer (&runs)
                                                                         : NULL;
}

GPtrArray *
tdad_clean_checkout_run_at (TdadCleanCheckout *self, const char *commit, const char *const *keys,
                            const TdadRunOptions *options, TdadProject **project, GError **error)
{
  *project = tdad_clean_checkout_open (self, commit, options->cancel, error);
  return *project != NULL ? run_features (self, *project, keys, options, error) : NULL;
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

static gboolean
has_new_failure (const TdadCleanCheckout *self, GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (tdad_run_has_failed (run)
        && !tdad_reputations_get (self->reputations, run->feature->key)->is_failing)
      return TRUE;
  }
  return FALSE;
}

/* A new failure counts only if it repeats. All features run again for that, so that each meets the
 * same data as before. A feature that passes in either run is recorded as passing, and marked as
 * flaky. */
static gboolean
confirm_and_record (TdadCleanCheckout *self, const char *commit, const char *const *keys,
                    GPtrArray *runs, const TdadRunOptions *options, GError **error)
{
  const char *home = self->repository->home;

  if (!tdad_reputations_update (self->reputations, home, keys, error))
    return FALSE;
  if (!has_new_failure (self, runs))
    return tdad_regressions_record (home, runs, error);

  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) again
      = tdad_clean_checkout_run_at (self, commit, keys, options, &project, error);
  g_autoptr (GPtrArray) counted = g_ptr_array_new ();
  g_autoptr (GPtrArray) flaky = g_ptr_array_new ();

  if (again == NULL || g_cancellable_set_error_if_cancelled (options->cancel, error))
    return FALSE;
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *first = runs->pdata[i];
    TdadFeatureRun *second = tdad_feature_runs_find (again, first->feature->key);
    gboolean has_turned
        = second != NULL && tdad_run_has_failed (first) != tdad_run_has_failed (second);
    TdadFeatureRun *failure = tdad_run_has_failed (first) ? first : second;

    if (has_turned && !tdad_run_was_impossible (failure))
      g_ptr_array_add (flaky, failure);
    g_ptr_array_add (counted, has_turned && failure == first ? second : first);
  }
  tdad_regressions_mark_flaky (home, flaky);
  return tdad_regressions_record (home, counted, error);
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
  g_autoptr (GHashTable) protected
      = project != NULL ? tdad_clean_checkout_list_protected (self, project, NULL, error) : NULL;
  g_auto (GStrv) keys = protected != NULL ? tdad_regressions_order (project, protected) : NULL;
  g_autoptr (GPtrArray) runs
      = keys != NULL ? run_features (self, project, (const char *const *)keys, options, error)
                     : NULL;

  return runs != NULL
         && confirm_and_record (self, tip, (const char *const *)keys, runs, options, error);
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
  GPtrArray *results = tdad_slot_tidy (self->slot, commit, NULL, error)
                           ? tdad_checks_run (project, TRUE, &in_slot, error)
                           : NULL;

  if (results != NULL)
    tdad_clean_checkout_keep_checks (self, commit, results);
  return results;
}

void
tdad_clean_checkout_keep_checks (TdadCleanCheckout *self, const char *commit, GPtrArray *results)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->first->checks_lock);

  g_hash_table_insert (self->first->checks, g_strdup (commit), g_ptr_array_ref (results));
}

GPtrArray *
tdad_clean_checkout_recall_checks (TdadCleanCheckout *self, const char *commit)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->first->checks_lock);
  GPtrArray *results = g_hash_table_lookup (self->first->checks, commit);

  return results != NULL ? g_ptr_array_ref (results) : NULL;
}

GPtrArray *
tdad_clean_checkout_check_tip (TdadCleanCheckout *self, const TdadRunOptions *options,
                               GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_repository_dup_tip (self->repository, error);
  g_autoptr (TdadProject) project
      = tip != NULL ? tdad_clean_checkout_open (self, tip, options->cancel, error) : NULL;

  return project != NULL ? tdad_clean_checkout_run_checks (self, project, tip, options, error)
                         : NULL;
}

void
tdad_clean_checkout_note_landing (TdadCleanCheckout *self, GPtrArray *commits, GPtrArray *runs)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->first->checks_lock);

  g_free (self->last_landed);
  self->last_landed = g_strdup (commits->pdata[commits->len - 1]);
  for (guint i = 0; i < commits->len; i++)
    if (!g_str_equal (commits->pdata[i], self->last_landed))
      g_hash_table_remove (self->first->checks, commits->pdata[i]);

  g_hash_table_remove_all (self->failures);
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (tdad_run_has_failed (run))
      g_hash_table_insert (self->failures, g_strdup (run->feature->key),
                           tdad_result_copy (run->result));
  }
}
