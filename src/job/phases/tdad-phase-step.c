#include "job/phases/tdad-phase-step.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "job/phases/tdad-phase-run.h"
#include "job/tdad-dispute.h"
#include "job/tdad-handover.h"
#include "landing/tdad-baseline.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-scaffold.h"
#include "prompt/tdad-prompt.h"
#include "proof/tdad-passing-run.h"
#include "proof/tdad-test-turn.h"
#include "store/history/tdad-history.h"
#include "workspace/checkout/tdad-contested.h"
#include "workspace/rules/tdad-step-hook.h"
#include "workspace/rules/tdad-step-watch.h"
#include "workspace/tdad-challenge-files.h"
#include "workspace/tdad-rescue.h"
#include <glib/gi18n.h>

static void
free_attempt (gpointer attempt)
{
  g_free (((TdadAttempt *)attempt)->failure);
  g_free (attempt);
}

static GPtrArray *
list_failed_attempts (const TdadJobState *state)
{
  GPtrArray *attempts = g_ptr_array_new_with_free_func (free_attempt);

  for (guint i = 0; i < state->log->len; i++) {
    const TdadJobAttempt *logged = state->log->pdata[i];

    if (logged->step == state->step && logged->failure != NULL) {
      TdadAttempt attempt
          = { logged->files, logged->notes, tdad_reason_word_in_english (logged->failure) };
      g_ptr_array_add (attempts, g_memdup2 (&attempt, sizeof attempt));
    }
  }
  return attempts;
}

/* Whether a challenger has added tests, in this job or in an earlier job that has landed. */
static gboolean
has_challenge_tests (const TdadJobState *state)
{
  return state->challenge.tests[0] != NULL
         || (state->tests.seal != NULL && state->tests.seal->challenge != TDAD_CHALLENGE_NONE);
}

static char *
build_prompt (TdadJob *job, GError **error)
{
  const TdadWorkspace *workspace = job->workspace;
  const TdadJobState *state = job->state;
  g_autoptr (GPtrArray) attempts = list_failed_attempts (state);
  g_autoptr (GPtrArray) refactors
      = state->kind == TDAD_JOB_REFACTOR
            ? tdad_store_read_earlier_refactors (workspace->home, workspace->key, NULL)
            : NULL;
  g_autofree char *cause
      = attempts->len == 0
                && tdad_feature_has_real (workspace->project, workspace->feature, TDAD_FILE_TEST)
            ? tdad_reason_word_in_english (state->note)
            : NULL;
  g_autoptr (GPtrArray) changed = tdad_change_set_list (workspace->record->files, tdad_path_is_app);
  g_autofree char *refused = state->step == TDAD_STEP_CHALLENGE && state->challenge.was_refused
                                 ? tdad_challenge_files_dup_additions (workspace)
                                 : NULL;

  /* The run may have been in another copy, such as the gate's. */
  if (job->result != NULL)
    tdad_result_copy_files (job->result, workspace->home, workspace->root);
  return tdad_prompt_build (
      workspace->project, workspace->feature,
      &(TdadPromptRequest){ .step = state->step,
                            .home = workspace->home,
                            .done_file = job->task->done_file,
                            .result = job->result,
                            .attempts = attempts,
                            .user_note = state->user_note,
                            .change = state->change.text,
                            .cause = cause,
                            .action_only = state->grants.writer == TDAD_WRITER_ACTION_ONLY,
                            .unlocked = (const char *const *)state->grants.features,
                            .changed = (const char *const *)changed->pdata,
                            .strength = state->strength,
                            .refused_tests = refused,
                            .has_caught = state->challenge.n_caught > 0,
                            .fails_challenge
                            = state->challenge.stage == TDAD_CHALLENGE_STAGE_FAILING,
                            .has_challenge_tests = has_challenge_tests (state),
                            .approved_files = (const char *const *)state->grants.files,
                            .conflicts = (const char *const *)state->conflicts,
                            .refactors = refactors },
      error);
}

/* Shelves any fix first. New tests must fail on the code without the fix, or their failure proves
 * nothing. */
static gboolean
prepare_for_test_writer (TdadWorkspace *workspace, GError **error)
{
  TdadChangeSet *files = workspace->record->files;

  return (!workspace->form->is_shared
          || tdad_rescue_before_shelving (workspace, files, tdad_path_is_app, error))
         && tdad_change_set_shelve (files, tdad_path_is_app, workspace->home, workspace->root,
                                    error)
         && tdad_scaffold_write (workspace->project, workspace->feature, error)
         && workspace->form->save (workspace, error);
}

static gboolean
begin_step (TdadJob *job, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadJobState *state = job->state;
  const TdadStepKind *kind = tdad_step_get_kind (state->step);
  g_autofree char *detail = tdad_job_state_describe_step (state, job->max_fixes);
  g_autofree char *prompt = NULL;
  TdadScopeRequest scope
      = { kind->access, &state->grants, state->tests.seal, workspace->record->files,
          kind->merges ? workspace->record->base : NULL };

  g_clear_pointer (&job->task, tdad_task_unref);
  job->task = tdad_task_new (workspace->home, workspace->project, workspace->feature, state->step,
                             state->attempts[state->step]);
  job->task->variables = g_environ_setenv (tdad_workspace_dup_variables (workspace),
                                           TDAD_TURNS_VARIABLE, workspace->home, TRUE);
  return (kind->access != TDAD_MAY_CHANGE_TESTS || prepare_for_test_writer (workspace, error))
         && (prompt = build_prompt (job, error)) != NULL
         && tdad_task_write (job->task, prompt, error)

         && tdad_step_watch_open (
             workspace, tdad_step_scope_new (workspace->project, workspace->feature, &scope),
             job->task->log_file, error)
         && tdad_step_hook_write_scope (job->task, workspace->record->step->scope, error)
         && tdad_workspace_begin_step (workspace, job->task, error)
         && tdad_job_store (job, kind->activity, detail, error)
         && tdad_handover_write (workspace->home, workspace->project, error);
}

gboolean
tdad_phase_begin_step (TdadJob *job)
{
  g_autoptr (GError) error = NULL;

  tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_STEP_BEGUN });
  if (!begin_step (job, &error))
    tdad_job_fail (job, error);
  return error == NULL;
}

static const char *const *
get_unless_empty (gpointer list)
{
  return list != NULL && *(char **)list != NULL ? list : NULL;
}

static const char *
find_conflict_markers (const TdadJob *job)
{
  const char *const *conflicts = (const char *const *)job->state->conflicts;

  return conflicts[0] != NULL
             ? tdad_worktree_find_markers (job->workspace->slot->worktree, conflicts)
             : NULL;
}

static gboolean
has_saved_nothing (const TdadWorkspace *workspace)
{
  g_autoptr (GPtrArray) saved = tdad_git_list_difference (
      workspace->slot->worktree, workspace->record->base, workspace->record->head, NULL);

  return saved != NULL && saved->len == 0;
}

/* No test run follows a fixer that gives up, so the user would judge its edits by an older failure.
 * A failure that came from a landing stays, since the job's own tests would not show it. */
static gboolean
outdates_evidence (const TdadJob *job, const TdadAnswer *answer, const TdadStepChanges *changes)
{
  return job->state->step == TDAD_STEP_FIX && job->state->session.has_failed
         && (answer->kind == TDAD_ANSWER_STUCK || answer->kind == TDAD_ANSWER_DISPUTE)
         && get_unless_empty (changes->kept->pdata) != NULL && changes->obstacle == NULL
         && tdad_change_set_is_empty (job->workspace->record->contested);
}

static void
report_answer (TdadJob *job, const TdadAnswer *answer, const TdadStepChanges *changes,
               const TdadRunOptions *options)
{
  TdadWorkspace *workspace = job->workspace;
  g_autofree char *forbidden
      = changes->forbidden->len > 0 ? tdad_text_list (changes->forbidden) : NULL;
  g_autofree char *secrets = tdad_rescue_withheld (workspace);
  g_autofree char *contested = tdad_contested_dup_question (workspace);
  g_auto (GStrv) features = NULL;
  g_auto (GStrv) files = NULL;
  g_autofree char *runner = tdad_reason_new (N_("the installed test runner"));
  TdadStep step = job->state->step;

  if (forbidden != NULL || changes->touched_runner)
    tdad_history_add_event (workspace->home,
                            &(TdadHistoryEvent){ TDAD_HISTORY_TAMPERING, workspace->key,
                                                 changes->touched_runner ? runner : forbidden,
                                                 .log_file = job->task->log_file });
  /* Only now, since a test run removes the files that were left out of the commit. */
  if (outdates_evidence (job, answer, changes))
    tdad_phase_refresh_evidence (job, options);
  if (answer->kind == TDAD_ANSWER_DISPUTE) {
    const char *evidence
        = job->result != NULL ? tdad_result_find_error (job->result, TDAD_NEW_FAILURES) : NULL;

    features = tdad_dispute_list_named (answer->text, workspace->project, workspace->feature);
    files = tdad_dispute_list_files (answer->text, evidence, workspace->project,
                                     job->state->tests.seal);
  }

  TdadStepReport report = {
    .kind = answer->kind,
    .text = answer->text,
    .changed = get_unless_empty (changes->kept->pdata),
    .forbidden = forbidden,
    .aside = changes->aside,
    .secrets = secrets,
    .contested = contested,
    .obstacle = changes->obstacle,
    .unmerged = find_conflict_markers (job),

    .saved_nothing = job->state->kind == TDAD_JOB_REFACTOR && has_saved_nothing (workspace),
    .disputed_features = get_unless_empty (features),
    .disputed_files = get_unless_empty (files),
    .disputes_only_action
    = answer->kind == TDAD_ANSWER_DISPUTE && tdad_dispute_is_about_action (answer->text),
  };
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_ANSWERED, .report = &report });

  /* Restored files have their own event in the history, and an agent that failed has given its own
   * reason. */
  gboolean is_refused = job->state->phase == TDAD_PHASE_STEP && job->state->step == step
                        && answer->kind == TDAD_ANSWER_DONE && forbidden == NULL;
  tdad_history_describe_step (workspace->home, workspace->key, job->task->log_file, report.changed,
                              is_refused ? job->state->note : NULL);
}

void
tdad_phase_end_step (TdadJob *job, const TdadAnswer *answer, const TdadRunOptions *options)
{
  TdadWorkspace *workspace = job->workspace;
  TdadStepAccess access = tdad_step_get_kind (job->state->step)->access;
  g_autoptr (GError) error = NULL;

  tdad_task_record (job->task, answer);

  g_autoptr (TdadStepChanges) changes = tdad_workspace_end_step (workspace, &error);
  /* A contested file may be one without which the project does not load. */
  if (changes == NULL
      || (tdad_change_set_is_empty (workspace->record->contested)
          && !tdad_workspace_reload (workspace, &error))) {
    tdad_job_fail (job, error);
    return;
  }
  if (access == TDAD_MAY_CHANGE_SPEC || access == TDAD_MAY_CHANGE_TESTS)
    tdad_rescue_typed_lines (workspace);
  /* The kept passing run no longer describes these files, and perhaps no test run follows to
   * replace it. The challenge phase updates that run itself. */
  if (get_unless_empty (changes->kept->pdata) != NULL && job->state->step != TDAD_STEP_CHALLENGE)
    tdad_passing_run_drop (workspace->home, workspace->record->id);
  report_answer (job, answer, changes, options);
}
