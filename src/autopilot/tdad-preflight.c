#include "autopilot/tdad-preflight.h"

#include "autopilot/tdad-regression-scope.h"
#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "graph/tdad-lookup.h"
#include "graph/tdad-order.h"
#include "job/tdad-change-request.h"
#include "job/tdad-recovery.h"
#include "landing/tdad-built-by-hand.h"
#include "landing/tdad-first-runs.h"
#include "landing/tdad-fresh-worktree.h"
#include "project/tdad-app-spec.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-run.h"
#include "status/tdad-status.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-by-hand.h"
#include "workspace/tdad-commits.h"
#include "workspace/tdad-env-databases.h"
#include "workspace/tdad-withheld.h"
#include "workspace/worktree/tdad-dependencies.h"
#include <glib/gi18n.h>

typedef struct {
  const TdadAutopilotOptions *options;
  TdadRepository *repository;
  TdadProject *project;
  TdadCleanCheckout *clean;
  TdadPlan *plan;
} Preflight;

TdadRepository *
tdad_preflight_isolate (const TdadProject *project, const TdadAutopilotOptions *options,
                        GPtrArray *notices, GError **error)
{
  if (!tdad_env_databases_check (project, error))
    return NULL;

  g_autofree char *unfinished = tdad_find_job_in_place (project);
  g_autofree char *reason
      = options->in_place ? g_strdup (_("you asked for that"))
        : unfinished != NULL
            ? g_strdup_printf (_("the unfinished work on %s is there"), unfinished)
            : NULL;
  g_autoptr (TdadRepository) repository = tdad_repository_new (project, reason, error);

  if (repository == NULL || !tdad_repository_prepare (repository, error))
    return NULL;
  if (repository->in_place_reason != NULL && tdad_autopilot_options_build_nothing (options)) {
    tdad_fail_cannot_run (error, _("refactors need a worktree, and cannot have one since %s"),
                          repository->in_place_reason);
    return NULL;
  }
  if (repository->in_place_reason != NULL && tdad_config_lands_by_pull_request (project->config)) {
    tdad_fail_cannot_run (error, _("pull requests need a worktree, and cannot have one since %s"),
                          repository->in_place_reason);
    return NULL;
  }
  if (repository->remote != NULL && options->refactors) {
    tdad_fail_cannot_run (error, "%s",
                          _("refactors land only on your branch, so they cannot run while "
                            "landing.to is pull-request"));
    return NULL;
  }
  if (!tdad_recover_jobs (repository, project, error))
    return NULL;
  if (repository->in_place_reason != NULL)
    g_ptr_array_add (
        notices, g_strdup_printf (_("Working in your checkout, one feature at a time, since %s."),
                                  repository->in_place_reason));
  if (repository->in_place_reason != NULL && options->refactors)
    g_ptr_array_add (notices, g_strdup (_("The refactor step is left out: it needs a worktree.")));
  return g_steal_pointer (&repository);
}

gboolean
tdad_preflight_shares_database (const TdadRepository *repository, const TdadProject *project)
{
  return repository->in_place_reason == NULL && tdad_env_databases_are_shared (project);
}

static void
mention_uncommitted (const Preflight *self, GPtrArray *notices)
{
  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (self->project->root, NULL);
  g_autoptr (GPtrArray) paths = tdad_list_committable (self->project->root, byproducts, NULL);

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (!tdad_path_is_source (self->project, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  if (paths != NULL && paths->len > 0) {
    g_autofree char *list = tdad_text_list (paths);
    g_ptr_array_add (
        notices,
        g_strdup_printf (_("Agents start from your last commit, without your edits to %s. Until "
                           "you commit those edits, the features that land show as stale."),
                         list));
  }
}

static gboolean
check_tests_can_run (Preflight *self, const TdadStatus *status, const TdadRunOptions *options,
                     GPtrArray *notices, GError **error)
{
  const gboolean *skip = self->options->skip_step;

  if (skip[TDAD_STEP_TESTS] && skip[TDAD_STEP_FIX])
    return TRUE;
  return self->clean != NULL
             ? tdad_fresh_worktree_prove (self->clean, status, options, notices, error)
             : tdad_runner_check (self->project, error);
}

static gboolean
is_worth_rerun (const TdadNodeStatus *status)
{
  gboolean is_doubtful = status->state == TDAD_STATE_GREEN && status->n_regressions > 0;

  return (status->state == TDAD_STATE_STALE || is_doubtful) && status->has_tests
         && !status->has_job;
}

/* Lists the stale features to run again: those that were asked for, and their prerequisites. In
 * place it lists all that have a proof file, because each feature's last run is what shows who
 * broke it later. A feature that was asked for but has no seal needs a job instead, which checks
 * its tests. */
static GPtrArray *
list_stale (const Preflight *self, const TdadStatus *status, GPtrArray *features)
{
  GPtrArray *nodes = status->project->graph->nodes;
  g_autofree gboolean *is_asked_for = g_new0 (gboolean, nodes->len);
  g_autofree gboolean *is_needed = g_new0 (gboolean, nodes->len);
  GPtrArray *stale = g_ptr_array_new ();

  for (guint i = 0; i < features->len; i++) {
    g_autoptr (GPtrArray) needed = tdad_node_list_needed (features->pdata[i]);

    is_asked_for[((TdadNode *)features->pdata[i])->index] = TRUE;
    for (guint j = 0; j < needed->len; j++)
      is_needed[((TdadNode *)needed->pdata[j])->index] = TRUE;
  }
  for (guint i = 0; i < nodes->len; i++) {
    const TdadNodeStatus *node = &status->nodes[i];
    gboolean is_wanted = is_asked_for[i] ? node->has_proof
                                         : is_needed[i] || (self->clean == NULL && node->has_proof);

    if (node->node->kind == TDAD_NODE_FEATURE && is_worth_rerun (node) && is_wanted)
      g_ptr_array_add (stale, nodes->pdata[i]);
  }
  return stale;
}

static gboolean
rerun (Preflight *self, const TdadProject *project, GPtrArray *stale, const TdadRunOptions *options,
       GError **error)
{
  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (stale);

  if (stale->len == 0)
    return TRUE;
  if (!tdad_store_write_queue (project->root, keys, error))
    return FALSE;
  if (self->clean != NULL)
    return tdad_clean_checkout_run_tip (self->clean, (const char *const *)keys->pdata, options,
                                        error);

  g_autoptr (GPtrArray) runs = tdad_run_features (project, stale, options->on_output,
                                                  options->output_data, options->cancel, error);
  return runs != NULL;
}

/* Whether the feature's code exists only as uncommitted files, which a worktree lacks. In place,
 * every job and test has those files. */
static gboolean
is_out_of_reach (const Preflight *self, const TdadNode *feature)
{
  return self->clean != NULL && tdad_repository_is_built_by_hand (self->repository, feature->key);
}

/* Also removes from @stale the features that were built by hand, because on the branch they could
 * only fail. */
static gboolean
commit_plan (Preflight *self, const TdadStatus *status, GPtrArray *stale,
             const TdadRunOptions *options, GError **error)
{
  TdadRepository *repository = self->repository;
  const gboolean *skip = self->options->skip_step;
  gboolean runs_tests = !skip[TDAD_STEP_TESTS] || !skip[TDAD_STEP_FIX];

  if ((repository->has_git && !tdad_git_check_can_sign (repository->home, options->cancel, error))
      || (self->clean != NULL && runs_tests
          && !tdad_find_built_by_hand (self->clean, status, options, error))
      || !tdad_repository_commit_plan (repository, options->cancel, error))
    return FALSE;
  for (guint i = stale->len; i-- > 0;)
    if (is_out_of_reach (self, stale->pdata[i]))
      g_ptr_array_remove_index (stale, i);
  return TRUE;
}

/* A feature that the user builds by hand has either passed, or was taken over from Auto-Pilot. */
static gboolean
has_passed (const TdadNodeStatus *feature)
{
  return feature->state <= TDAD_STATE_STALE;
}

static void
mention_built_by_hand (const Preflight *self, const TdadStatus *status, GPtrArray *notices)
{
  GPtrArray *nodes = self->project->graph->nodes;
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE && has_passed (tdad_status_get (status, node))
        && tdad_repository_is_built_by_hand (self->repository, node->key))
      g_ptr_array_add (keys, node->key);
  }

  g_autofree char *list = tdad_text_list (keys);
  if (keys->len > 0)
    g_ptr_array_add (
        notices,
        g_strdup_printf (_("These features passed with code that you have not committed: %s. "
                           "Their tests stay uncommitted until you commit that code."),
                         list));
}

static void
mention_descriptions (const TdadStatus *status, GPtrArray *features, GPtrArray *notices)
{
  for (guint i = 0; i < features->len; i++) {
    char *offer = tdad_change_dup_offer (tdad_status_get (status, features->pdata[i]));

    if (offer != NULL)
      g_ptr_array_add (notices, offer);
  }
}

/* Why @feature cannot be built on the branch's tip, or NULL. */
static char *
describe_missing_code (const Preflight *self, const TdadNode *feature)
{
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (feature);

  for (guint i = 0; !self->options->skip_step[TDAD_STEP_FIX] && i < needed->len; i++)
    if (is_out_of_reach (self, needed->pdata[i]))
      return g_strdup_printf (_("waits for %s, whose code you have not committed; commit it, then "
                                "run Auto-Pilot again"),
                              ((TdadNode *)needed->pdata[i])->key);
  return NULL;
}

static gboolean
awaits_user (const TdadRecord *record)
{
  return record != NULL && record->decision != TDAD_DECISION_NONE
         && record->reply == TDAD_REPLY_NONE && record->change == NULL;
}

/* Ends the features that need no job. A stale feature is judged by the run at the branch's tip just
 * now, because the user's checkout may differ from that tip. */
static void
enter_known (Preflight *self, const TdadStatus *status, GHashTable *records, GPtrArray *rerun_now)
{
  GPtrArray *nodes = self->project->graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNodeStatus *node = &status->nodes[i];
    const TdadRecord *record = g_hash_table_lookup (records, node->node->key);
    gboolean is_planned = tdad_plan_get_standing (self->plan, node->node) != TDAD_STANDING_ABSENT;
    gboolean is_green
        = node->node->kind == TDAD_NODE_FEATURE && record != NULL
          && record->state == TDAD_STATE_GREEN && !record->has_job
          && (node->state == TDAD_STATE_GREEN || g_ptr_array_find (rerun_now, node->node, NULL));
    g_autofree char *missing_code = is_planned ? describe_missing_code (self, node->node) : NULL;

    if (is_planned && is_out_of_reach (self, node->node))
      tdad_plan_end (self->plan, node->node, is_green ? TDAD_ENDING_GREEN : TDAD_ENDING_UNFINISHED,
                     has_passed (node)
                         ? tdad_by_hand_get_note ()
                         : _("you have taken it over, so Auto-Pilot leaves it alone; to hand it "
                             "back, commit its tests and your code"));
    else if (is_green && !is_planned && !is_out_of_reach (self, node->node))
      tdad_plan_set_green (self->plan, node->node);
    else if (is_planned && is_green && node->has_proof && record->decision != TDAD_DECISION_FLAKY
             && node->change == NULL)
      tdad_plan_end (self->plan, node->node, TDAD_ENDING_GREEN, _("was green already"));
    else if (missing_code != NULL)
      tdad_plan_end (self->plan, node->node, TDAD_ENDING_BLOCKED, missing_code);
    else if (is_planned && tdad_autopilot_options_build_nothing (self->options))
      tdad_plan_end (self->plan, node->node, TDAD_ENDING_UNFINISHED,
                     _("only a feature that is green and sealed is refactored"));
    else if (is_planned && self->options->only_regressions && record != NULL
             && tdad_regression_scope_is_in_doubt (record))
      tdad_plan_end (self->plan, node->node, TDAD_ENDING_UNFINISHED, record->reason);
    else if (is_planned && awaits_user (record) && record->decision != TDAD_DECISION_FAULT)
      tdad_plan_end (self->plan, node->node, TDAD_ENDING_NEEDS_YOU, record->activity_detail);
  }
}

static gboolean
write_queue (const Preflight *self, GError **error)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (guint i = 0; i < order->len; i++)
    if (tdad_plan_get_standing (self->plan, order->pdata[i]) == TDAD_STANDING_OPEN)
      g_ptr_array_add (keys, ((TdadNode *)order->pdata[i])->key);
  return tdad_store_write_queue (self->project->root, keys, error);
}

static gboolean
has_work (const TdadStatus *status, GPtrArray *features)
{
  for (guint i = 0; i < features->len; i++) {
    const TdadNodeStatus *node = tdad_status_get (status, features->pdata[i]);
    if (node->state != TDAD_STATE_GREEN || node->has_job || !node->has_proof
        || node->n_regressions > 0 || node->is_answered || node->change != NULL)
      return TRUE;
  }
  return FALSE;
}

/* The key of the one feature that is yet to be built, or NULL. */
static char *
find_only_feature (const TdadStatus *status, GPtrArray *features)
{
  const char *only = NULL;

  for (guint i = 0; i < features->len; i++) {
    const TdadNodeStatus *node = tdad_status_get (status, features->pdata[i]);

    if (node->state <= TDAD_STATE_STALE && node->has_proof && !node->has_job
        && node->change == NULL)
      continue;
    if (only != NULL)
      return NULL;
    only = node->node->key;
  }
  return g_strdup (only);
}

static gboolean
is_named (const TdadProject *project, const char *const *targets, const TdadNode *feature)
{
  for (guint i = 0; targets != NULL && targets[i] != NULL; i++)
    if (tdad_graph_find_target (project->graph, targets[i], NULL) == feature)
      return TRUE;
  return FALSE;
}

/* A folder stands for those of its features that can be refactored, if it has any. */
static GPtrArray *
select_features (const TdadStatus *status, const TdadAutopilotOptions *options, GError **error)
{
  g_autoptr (GPtrArray) all = options->only_lands
                                  ? g_ptr_array_new ()
                                  : tdad_project_select (status->project, options->targets, error);
  g_autoptr (GPtrArray) fit = g_ptr_array_new ();

  for (guint i = 0; all != NULL && tdad_autopilot_options_build_nothing (options) && i < all->len;
       i++) {
    const TdadNodeStatus *node = tdad_status_get (status, all->pdata[i]);

    if ((node->state <= TDAD_STATE_STALE && node->has_proof && !node->has_job)
        || is_named (status->project, options->targets, node->node))
      g_ptr_array_add (fit, all->pdata[i]);
  }
  return fit->len > 0 ? g_steal_pointer (&fit) : g_steal_pointer (&all);
}

TdadPlan *
tdad_preflight_plan (TdadRepository *repository, TdadCleanCheckout *clean,
                     const TdadAutopilotOptions *options, const TdadRunOptions *run_options,
                     GPtrArray *notices, GError **error)
{
  const char *root = repository->home;
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  g_autoptr (GPtrArray) features = select_features (status, options, error);
  g_autoptr (TdadPlan) plan = tdad_plan_new (status->project, !options->skip_step[TDAD_STEP_FIX]);
  Preflight preflight = { options, repository, status->project, clean, plan };

  if (features == NULL)
    return NULL;

  /* The plan can land with the run's only feature, instead of in a commit of its own. That needs
   * the Fix step, or no feature lands. An edit of the plan by this run must not wait for a feature,
   * which may fail. */
  if (!options->skip_step[TDAD_STEP_FIX] && !repository->has_edited_plan)
    repository->only_feature = find_only_feature (status, features);

  gboolean is_idle = !has_work (status, features) && !repository->has_edited_plan;
  g_autoptr (GPtrArray) stale
      = is_idle || (options->skip_step[TDAD_STEP_FIX] && !options->refactors)
            ? g_ptr_array_new ()
            : list_stale (&preflight, status, features);
  if (options->only_regressions)
    tdad_regression_scope_add_doubtful (status, features, stale);
  if (!is_idle
      && !(tdad_own_files_write (status->project, error)
           && commit_plan (&preflight, status, stale, run_options, error)
           && check_tests_can_run (&preflight, status, run_options, notices, error)
           && rerun (&preflight, status->project, stale, run_options, error)
           && (options->skip_step[TDAD_STEP_FIX]
               || tdad_first_runs_take (status, features, clean, run_options, error))))
    return NULL;
  /* After a stop, the stale features may not have run, so their records may still be old. */
  if (g_cancellable_is_cancelled (run_options->cancel))
    g_ptr_array_set_size (stale, 0);
  else if (options->only_regressions
           && !tdad_regression_scope_narrow (status, features, notices, error))
    return NULL;
  if ((!is_idle || options->refactors) && clean != NULL)
    mention_uncommitted (&preflight, notices);
  mention_built_by_hand (&preflight, status, notices);
  mention_descriptions (status, features, notices);
  if (tdad_app_spec_has_changed (root))
    g_ptr_array_add (notices, g_strdup (tdad_app_spec_get_notice ()));
  if (repository->is_plan_refused)
    g_ptr_array_add (notices,
                     g_strdup (_("Your commit hooks refuse a commit of the plan alone, so "
                                 "the plan lands with the first feature.")));
  if (!is_idle && repository->has_git)
    tdad_withheld_mention (root, TDAD_FOLDER, notices);

  g_autoptr (GHashTable) records = tdad_store_read_records (root, error);
  if (records == NULL)
    return NULL;
  tdad_plan_add (plan, features);
  enter_known (&preflight, status, records, stale);
  return write_queue (&preflight, error) ? g_steal_pointer (&plan) : NULL;
}
