#include "landing/tdad-checkout-landing.h"

#include "base/tdad-error.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "landing/tdad-candidate-commit.h"
#include "landing/tdad-judgement.h"
#include "landing/tdad-regressions.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-fingerprints.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-store.h"
#include "workspace/checkout/tdad-strays.h"
#include "workspace/tdad-commits.h"
#include "workspace/tdad-withheld.h"
#include <glib/gi18n.h>

typedef struct {
  const TdadWorkspace *workspace;
  const TdadCandidate *candidate;
  const TdadRunOptions *options;
  GPtrArray *run_lists; /* all that have run */
} Tester;

/* In place, there is no checkout without the change to compare with. So each feature's last result
 * stands in for commit 0. */
static void
add_last_results (const TdadWorkspace *workspace, const char *const *keys, GPtrArray *runs)
{
  for (guint i = 0; keys[i] != NULL; i++) {
    TdadResult *result = tdad_store_read_result (workspace->home, keys[i], NULL);

    if (result != NULL)
      tdad_feature_runs_add_result (
          runs, tdad_graph_get_feature (workspace->project->graph, keys[i]), result);
  }
}

static GPtrArray *
run_tests (gpointer data, guint at, const char *const *keys, GHashTable *tolerated, GError **error)
{
  const Tester *tester = data;
  const TdadWorkspace *workspace = tester->workspace;
  GPtrArray *runs = tdad_feature_runs_new ();
  TdadRunWatch watch = { tolerated, .n_all = g_strv_length ((GStrv)keys) };
  TdadRunOptions options = *tester->options;

  g_ptr_array_add (tester->run_lists, runs);
  if (at == 0) {
    add_last_results (workspace, keys, runs);
    return runs;
  }
  for (guint i = 0; keys[i] != NULL; i++) {
    const TdadNode *feature = tdad_graph_get_feature (workspace->project->graph, keys[i]);

    if (feature == workspace->feature)
      tdad_feature_runs_add (runs, feature, tdad_seal_copy (tester->candidate->seal));
    else if (tdad_feature_runs_add_sealed (runs, workspace->home, workspace->project, feature,
                                           error)
             == NULL)
      return NULL;
  }
  options.on_result = tdad_run_watch_take;
  options.result_data = &watch;
  return tdad_feature_runs_execute (workspace->home, workspace->project, runs, &options, error)
                 && !g_cancellable_set_error_if_cancelled (options.cancel, error)
             ? runs
             : NULL;
}

static GPtrArray *
run_checks (gpointer data, guint at, gboolean afresh, GError **error)
{
  const Tester *tester = data;

  return at == 0 ? g_ptr_array_ref (tester->workspace->record->baseline)
                 : tdad_checks_run (tester->workspace->project, FALSE, tester->options, error);
}

static gboolean
judge (Tester *tester, TdadCandidate *candidate, TdadJudgement *judgement, GError **error)
{
  static const TdadTester in_checkout = { run_tests, run_checks };
  const TdadWorkspace *workspace = tester->workspace;
  g_autoptr (GHashTable) chosen
      = tdad_regressions_list_protected (workspace->home, workspace->project, NULL, error);

  if (chosen == NULL)
    return FALSE;
  g_hash_table_add (chosen, g_strdup (workspace->key));

  g_auto (GStrv) keys = tdad_regressions_order (workspace->project, chosen);
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  g_autoptr (GHashTable) reputations = tdad_reputations_new ();
  TdadJudgeRequest request = { members,     (const char *const *)keys,
                               reputations, &in_checkout,
                               tester,      tdad_runner_keeps_order (workspace->project) };

  g_ptr_array_add (members, candidate);
  if (!tdad_reputations_update (reputations, workspace->home, request.keys, error)
      || !tdad_judge_landing (judgement, &request, error))
    return FALSE;
  tdad_regressions_mark_flaky (workspace->home, judgement->flaky);
  return TRUE;
}

static gboolean
touches (GPtrArray *paths, const char *folder)
{
  for (guint i = 0; i < paths->len; i++)
    if (tdad_path_is_within (paths->pdata[i], folder))
      return TRUE;
  return FALSE;
}

/* The strays, without those that have since become a part of this feature. */
static GHashTable *
read_strays (const TdadWorkspace *self, GError **error)
{
  GHashTable *strays = tdad_strays_read (self->home, error);
  g_autoptr (GPtrArray) paths = strays != NULL ? tdad_text_set_list (strays) : g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    if (tdad_graph_find_owner (self->project->graph, paths->pdata[i]) == self->feature
        || tdad_change_set_get (self->record->files, paths->pdata[i]) != NULL)
      g_hash_table_remove (strays, paths->pdata[i]);
  return strays;
}

/* The tests have passed in the checkout, but the commit will lack some of its files. This runs the
 * tests again without those files. */
static gboolean
prove_commit (const TdadWorkspace *self, GHashTable *strays, GPtrArray *runs,
              const TdadRunOptions *options, GError **error)
{
  g_autoptr (GHashTable) contested = tdad_collect_contested (self->home);
  g_autoptr (GHashTable) without = tdad_text_set_new ();
  g_autoptr (GPtrArray) paths = tdad_text_set_list (strays);
  g_autoptr (GPtrArray) own = tdad_change_set_list (self->record->files, NULL);

  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++) {
    g_autofree char *path = tdad_feature_find_file (self->project, self->feature, role);

    if (tdad_change_set_get (self->record->files, path) == NULL)
      g_ptr_array_add (own, g_steal_pointer (&path));
  }

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (self->home, self->home, own);
  if (!tdad_withheld_check_pasted (withheld, error))
    return FALSE;
  /* A .env file is meant to stay local, and a worktree gets a copy of it too. */
  for (guint i = 0; i < withheld->len; i++)
    if (!tdad_path_holds_secrets (((TdadWithheld *)withheld->pdata[i])->path))
      g_hash_table_add (without, g_strdup (((TdadWithheld *)withheld->pdata[i])->path));
  for (guint i = 0; i < paths->len; i++)
    if (tdad_path_is_source (self->project, paths->pdata[i])
        || g_hash_table_contains (contested, paths->pdata[i]))
      g_hash_table_add (without, g_strdup (paths->pdata[i]));
  return g_hash_table_size (without) == 0
         || tdad_strays_prove_unneeded (self->project, without, runs, options, error);
}

/* Sets @commit, unless there is nothing to commit. */
static gboolean
commit_own_files (const TdadWorkspace *self, GHashTable *strays, const char *message,
                  GCancellable *cancel, char **commit, GError **error)
{
  const char *home = self->home;
  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (home, error);
  g_autoptr (GPtrArray) changed
      = byproducts != NULL ? tdad_list_committable (home, byproducts, error) : NULL;
  g_autoptr (GPtrArray) written = tdad_change_set_list (self->record->files, NULL);
  g_autoptr (GHashTable) withheld
      = changed != NULL ? tdad_repository_list_withheld (self->repository, self->project, changed)
                        : NULL;
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  g_autoptr (GPtrArray) mixed = g_ptr_array_new ();
  g_autoptr (GPtrArray) plan = g_ptr_array_new ();

  if (changed != NULL)
    g_ptr_array_extend (plan, changed, NULL, NULL);
  tdad_keep_plan_files (self->project, plan);
  for (guint i = 0; changed != NULL && i < changed->len; i++) {
    char *path = changed->pdata[i];

    if ((g_ptr_array_find (plan, path, NULL) && !g_hash_table_contains (strays, path)
         && !g_hash_table_contains (withheld, path))
        || tdad_change_set_is_own (self->record->files, home, path))
      g_ptr_array_add (own, path);
    else if (touches (written, path))
      g_ptr_array_add (mixed, path);
  }
  if (mixed->len > 0) {
    g_autofree char *list = tdad_text_list (mixed);
    return tdad_fail_cannot_run (error,
                                 _("its changes are mixed with other uncommitted edits, or lie in "
                                   "another repository: %s; commit them yourself"),
                                 list);
  }
  if (changed == NULL || own->len == 0)
    return changed != NULL;

  return tdad_commit_sparing_tests (home, home, own, message, cancel, error)
         && (*commit = tdad_git_resolve (home, "HEAD")) != NULL;
}

static gboolean
land (const TdadWorkspace *workspace, TdadCandidate *candidate, GPtrArray *runs,
      const TdadRunOptions *options, GError **error)
{
  gboolean has_git = workspace->repository->has_git;
  g_autoptr (GHashTable) strays = has_git ? read_strays (workspace, error) : NULL;

  if (has_git && (strays == NULL || !prove_commit (workspace, strays, runs, options, error)))
    return FALSE;
  return candidate->is_only_tried
         || (tdad_regressions_record (workspace->home, runs, error)
             && (!has_git
                 || commit_own_files (workspace, strays, candidate->message, options->cancel,
                                      &candidate->commit, error)));
}

void
tdad_checkout_landing_try (const TdadWorkspace *workspace, TdadCandidate *candidate,
                           const TdadRunOptions *options)
{
  g_auto (GStrv) variables = tdad_workspace_dup_variables (workspace);
  TdadRunOptions in_slot = *options;
  g_autoptr (GPtrArray) run_lists
      = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_auto (TdadJudgement) judgement = { 0 };
  g_autoptr (GError) error = NULL;

  in_slot.variables = (const char *const *)variables;
  if (!judge (&(Tester){ workspace, candidate, &in_slot, run_lists }, candidate, &judgement,
              &error))
    tdad_candidate_decide_by_error (candidate, TDAD_GATE_COULD_NOT_RUN, error);
  else if (judgement.culprit == NULL
           && !land (workspace, candidate, judgement.runs, options, &error))
    tdad_candidate_decide_by_error (
        candidate,
        g_cancellable_is_cancelled (options->cancel) ? TDAD_GATE_STOPPED : TDAD_GATE_REFUSED,
        error);
  else if (judgement.culprit == NULL)
    tdad_candidate_decide (candidate,
                           candidate->is_only_tried ? TDAD_GATE_PASSED : TDAD_GATE_LANDED,
                           tdad_judgement_describe (&judgement, candidate));
  tdad_candidate_advise_on_message (candidate, workspace->home);
}
