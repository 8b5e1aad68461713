#include "autopilot/tdad-revert.h"

#include "autopilot/tdad-conflict-agent.h"
#include "base/tdad-error.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "graph/tdad-order.h"
#include "landing/tdad-gate.h"
#include "landing/tdad-undoing.h"
#include "project/tdad-commit-text.h"
#include "proof/tdad-feature-commits.h"
#include "proof/tdad-reverted.h"
#include "store/history/tdad-history.h"
#include "workspace/tdad-workspace-forms.h"
#include <glib/gi18n.h>

static void
add_dependants (TdadRevertPlan *self, const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (GPtrArray) one = g_ptr_array_new ();

  g_ptr_array_add (one, (gpointer)feature);

  g_autoptr (GPtrArray) dependants = tdad_nodes_list_dependants (project->graph, one);
  for (guint i = 0; i < dependants->len; i++)
    g_ptr_array_add (self->dependants, g_strdup (((TdadNode *)dependants->pdata[i])->key));
}

TdadRevertPlan *
tdad_revert_plan_new (const TdadProject *project, const char *target, GError **error)
{
  g_autoptr (GError) unknown = NULL;
  const TdadNode *feature = tdad_project_find_feature (project, target, &unknown);
  g_autoptr (TdadRevertPlan) self = g_new0 (TdadRevertPlan, 1);

  self->key = g_strdup (feature != NULL ? feature->key : target);
  self->dependants = g_ptr_array_new_with_free_func (g_free);

  g_autoptr (TdadRecord) record = tdad_store_read_record (project->root, self->key, error);
  if (record == NULL)
    return NULL;

  g_autoptr (TdadFeatureCommits) all = tdad_feature_commits_read (project->root);
  self->commits = tdad_feature_commits_list (all, self->key, record->commit);

  const char *mixed = tdad_feature_commits_find_mixed (all, self->commits);
  if (tdad_is_called_by_agent ())
    tdad_fail_invalid (error, "%s", _("only the user may revert a feature"));
  else if (tdad_config_lands_by_pull_request (project->config))
    tdad_fail_invalid (error, "%s",
                       _("features land by pull request here, so revert the feature's pull "
                         "request on GitHub or GitLab"));
  else if (feature == NULL && self->commits->len == 0)
    g_propagate_error (error, g_steal_pointer (&unknown));
  else if (feature != NULL && record->has_job)
    tdad_fail_invalid (error,
                       _("Auto-Pilot's work on “%s” is unfinished; let it finish, or reset it"),
                       self->key);
  else if (self->commits->len == 0)
    tdad_fail_invalid (error, _("“%s” has no commit on this branch that could be reverted"),
                       self->key);
  else if (mixed != NULL)
    tdad_fail_invalid (error,
                       _("commit %.7s also contains other work, which a revert of “%s” would undo "
                         "too; use `git revert` for all of it, or `tdad change` for a part"),
                       mixed, self->key);
  else {
    if (feature != NULL)
      add_dependants (self, project, feature);
    return g_steal_pointer (&self);
  }
  return NULL;
}

void
tdad_revert_plan_free (TdadRevertPlan *self)
{
  g_free (self->key);
  g_clear_pointer (&self->commits, g_ptr_array_unref);
  g_ptr_array_unref (self->dependants);
  g_free (self);
}

char *
tdad_revert_plan_dup_warning (const TdadRevertPlan *self)
{
  g_autofree char *list = tdad_text_list (self->dependants);

  return self->dependants->len > 0
             ? g_strdup_printf (ngettext ("%s depends on %s, and is not reverted with it.",
                                          "%s depend on %s, and are not reverted with it.",
                                          self->dependants->len),
                                list, self->key)
             : NULL;
}

/* Sets @obstacle instead of @error if conflicts remain. */
static gboolean
take_back_all (TdadSingleRun *self, TdadWorkspace *workspace, const TdadRevertPlan *plan,
               char **obstacle, GError **error)
{
  g_autofree char *tip = tdad_repository_commit_plan (self->repository, self->tests.cancel, error)
                             ? tdad_repository_dup_tip (self->repository, error)
                             : NULL;
  g_autoptr (TdadUndoing) undoing = tip != NULL ? tdad_undoing_new (workspace, tip, error) : NULL;

  for (guint i = 0; undoing != NULL && i < plan->commits->len; i++) {
    const char *commit = plan->commits->pdata[i];
    g_autoptr (GPtrArray) conflicts = tdad_undoing_take_back (undoing, commit, error);

    if (conflicts == NULL
        || (conflicts->len > 0
            && !tdad_conflict_agent_resolve (
                self, workspace, commit, (const char *const *)conflicts->pdata, obstacle, error)))
      return FALSE;
  }
  return undoing != NULL && tdad_undoing_finish (undoing, self->tests.cancel, error);
}

static TdadCandidate *
make_candidate (const TdadWorkspace *workspace, const TdadRevertPlan *plan)
{
  const TdadNode *feature = workspace->feature;
  g_autofree char *message = tdad_commit_text_format (
      &(TdadCommitText){ "revert", feature, .summary = feature != NULL ? feature->title : plan->key,
                         .reverted = (const char *const *)plan->commits->pdata },
      workspace->home);

  return tdad_candidate_new_revert (workspace, message);
}

static char *
describe_refusal (const TdadCandidate *candidate)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();

  for (guint i = 0; candidate->failure != NULL && i < candidate->failure->tests->len; i++)
    g_ptr_array_add (titles, ((TdadTestResult *)candidate->failure->tests->pdata[i])->title);

  g_autofree char *list = tdad_text_list (titles);
  return titles->len > 0 ? g_strdup_printf (_("without it, these would fail: %s; first revert or "
                                              "change the features that need its code"),
                                            list)
                         : tdad_reason_word (candidate->note);
}

/* This function and the next return whether the revert has landed. If so, they add its key and
 * commit to @reverted. */

static gboolean
pass_gate (TdadSingleRun *self, TdadWorkspace *workspace, const TdadRevertPlan *plan,
           GPtrArray *reverted, GError **error)
{
  g_autoptr (TdadCandidate) candidate = make_candidate (workspace, plan);
  TdadGate *gate = tdad_gate_new (self->repository);

  tdad_listener_relay_progress (self->listener, plan->key,
                                _("testing the other green features without its code"));
  tdad_gate_land (gate, workspace, candidate, &self->tests);
  tdad_gate_free (gate);
  if (candidate->end != TDAD_GATE_LANDED) {
    g_autofree char *refusal = describe_refusal (candidate);

    tdad_single_run_give_up (self, plan->key, refusal);
    return FALSE;
  }
  g_ptr_array_add (
      reverted,
      candidate->commit != NULL
          ? g_strdup_printf (_("%s in commit %.7s"), plan->key, candidate->commit)
          : g_strdup_printf (_("%s, which needed no commit, since its changes were gone already"),
                             plan->key));
  tdad_history_add_event (workspace->home, &(TdadHistoryEvent){ TDAD_HISTORY_REVERTED, plan->key,
                                                                .commit = candidate->commit });
  return tdad_reverted_forget (workspace->home, plan->key, error);
}

static gboolean
revert (TdadSingleRun *self, const char *target, GPtrArray *reverted, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->repository->home);
  g_autoptr (TdadRevertPlan) plan = tdad_revert_plan_new (project, target, error);
  g_autoptr (GError) cause = NULL;
  g_autofree char *obstacle = NULL;

  if (plan == NULL)
    return FALSE;

  g_autoptr (TdadWorkspace) workspace
      = tdad_workspace_new (self->repository, self->slot, plan->key);
  gboolean is_ready = take_back_all (self, workspace, plan, &obstacle, &cause);
  workspace->form->close (workspace, FALSE);
  if (is_ready)
    return pass_gate (self, workspace, plan, reverted, error);
  if (obstacle != NULL || g_cancellable_is_cancelled (self->tests.cancel))
    tdad_single_run_give_up (self, plan->key, obstacle != NULL ? obstacle : _("stopped"));
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

gboolean
tdad_revert_all (TdadSingleRun *run, GError **error)
{
  const char *const *target = run->options->targets;
  g_autoptr (GPtrArray) reverted = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) cause = NULL;

  if (!tdad_git_check_can_sign (run->repository->home, run->tests.cancel, error))
    return FALSE;
  while (target != NULL && *target != NULL && revert (run, *target, reverted, &cause))
    target++;
  if (cause != NULL && reverted->len == 0) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  if (cause != NULL)
    tdad_single_run_give_up (run, *target, cause->message);

  g_autofree char *list = tdad_text_list (reverted);
  run->summary->headline = reverted->len > 0 ? g_strdup_printf (_("Reverted %s"), list)
                                             : g_strdup (_("Nothing was reverted"));
  return TRUE;
}
