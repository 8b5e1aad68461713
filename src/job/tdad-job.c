#include "job/tdad-job.h"

#include "base/tdad-json.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "job/tdad-job-record.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-scaffold.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-jobs.h"
#include "store/tdad-store.h"
#include "workspace/mutation/tdad-mutate.h"
#include "workspace/tdad-workspace-forms.h"
#include "workspace/tdad-workspace-scan.h"
#include <glib/gi18n.h>

#define MAX_NOTE_CHARS 1000

TdadJob *
tdad_job_new (const TdadJobSetting *setting, TdadJobKind kind, const char *key)
{
  TdadJob *self = g_new0 (TdadJob, 1);

  self->setting = *setting;
  self->state = tdad_job_state_new (kind);
  self->workspace = tdad_workspace_new (setting->repository, setting->slot, key);
  return self;
}

void
tdad_job_free (TdadJob *self)
{
  tdad_job_state_free ((TdadJobState *)self->state);
  tdad_workspace_free (self->workspace);
  g_clear_pointer (&self->task, tdad_task_unref);
  g_clear_pointer (&self->result, tdad_result_free);
  g_clear_pointer (&self->refactor, tdad_refactor_free);
  g_clear_pointer (&self->returned, tdad_candidate_free);
  g_free (self->flags);
  g_free (self->finding);
  g_free (self);
}

/* TDAD may have been killed between moving the branch and closing the job. */
static gboolean
has_landed (const TdadRepository *repository, const char *id)
{
  g_autofree char *trailer = g_strconcat ("--grep=^Tdad-Job: ", id, NULL);
  g_autofree char *found
      = repository->has_git
            ? tdad_git_run (repository->home, NULL, "log", "-1", "--format=%H", trailer,
                            repository->branch != NULL ? repository->branch : "HEAD", "--", NULL)
            : NULL;

  return !tdad_text_is_blank (found);
}

gboolean
tdad_job_load (TdadJob *self, GError **error)
{
  TdadWorkspace *workspace = self->workspace;
  g_autoptr (GError) cause = NULL;
  g_autoptr (JsonObject) json = tdad_store_read_job (workspace->home, workspace->key, &cause);
  g_autoptr (TdadJobState) state = json != NULL ? tdad_job_record_read (json, &cause) : NULL;
  g_autoptr (TdadWorkspaceRecord) record
      = state != NULL ? tdad_workspace_record_from_json (json) : NULL;

  if (state != NULL
      && !(state->resume == TDAD_PHASE_LAND && has_landed (workspace->repository, record->id))
      && tdad_workspace_resume (workspace, g_steal_pointer (&record), &cause)) {
    tdad_job_state_free ((TdadJobState *)self->state);
    self->state = g_steal_pointer (&state);
    g_free (self->flags);
    self->flags = g_strdup (tdad_json_get_string (json, "flags"));
  }
  if (cause == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static void
take_remarks (TdadJob *self)
{
  GPtrArray *remarks = self->workspace->record->remarks;

  for (guint i = 0; i < remarks->len; i++)
    tdad_job_state_advance ((TdadJobState *)self->state, NULL,
                            &(TdadOutcome){ TDAD_OUTCOME_REMARK, .reason = remarks->pdata[i] });
  g_ptr_array_set_size (remarks, 0);
}

void
tdad_job_gather_flags (TdadJob *self)
{
  const TdadWorkspace *workspace = self->workspace;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (workspace->home, workspace->key, NULL);

  take_remarks (self);
  g_free (self->flags);
  self->flags = tdad_reason_join (tdad_workspace_scan (workspace),
                                  tdad_job_state_dup_remarks (self->state));
  if (stored != NULL && !stored->seen_red && !self->state->tests.seal->seen_red)
    self->flags = tdad_reason_join (self->flags, tdad_reason_new (N_("never seen red")));
}

gboolean
tdad_job_store (TdadJob *self, TdadActivity activity, const char *detail, GError **error)
{
  const TdadWorkspace *workspace = self->workspace;
  const TdadJobState *state = self->state;

  take_remarks (self);
  if (state->resume != TDAD_PHASE_LAND)
    g_clear_pointer (&self->flags, g_free);
  if (!state->session.is_worth_storing)
    return tdad_store_write_activity (workspace->home, workspace->key, activity, detail, error);

  /* The user's checkout does not have these files yet, but the window shows them. */
  gboolean is_draft = !workspace->form->is_shared && workspace->feature != NULL;
  g_autofree char *spec = is_draft ? tdad_feature_read_real (workspace->project, workspace->feature,
                                                             TDAD_FILE_SPEC, NULL)
                                   : NULL;
  gboolean has_tests
      = is_draft && tdad_feature_has_real (workspace->project, workspace->feature, TDAD_FILE_TEST);
  g_autoptr (GPtrArray) notes = tdad_job_state_list_notes (state);
  g_autoptr (JsonObject) json = json_object_new ();

  tdad_workspace_record_write (workspace->record, json);
  tdad_job_record_write (state, json);
  /* While the change waits to land, its flags replace those of the last landing, even if it has
   * none. */
  if (state->resume == TDAD_PHASE_LAND)
    json_object_set_string_member (json, "flags", self->flags != NULL ? self->flags : "");
  return tdad_store_write_job (workspace->home, workspace->key,
                               &(TdadStoredJob){ json, activity, detail, state->session.decision,
                                                 spec, has_tests, state->attempts[TDAD_STEP_FIX],
                                                 notes },
                               error);
}

gboolean
tdad_job_wants_review (const TdadJob *self, const char *point)
{
  return g_strv_contains (self->setting.review != NULL
                              ? self->setting.review
                              : (const char *const *)self->workspace->project->config->review,
                          point);
}

/* @texts keeps the strings of @facts alive. */
static void
look_at_files (const TdadJob *self, TdadJobFacts *facts, GStringChunk *texts)
{
  const TdadProject *project = self->workspace->project;
  const TdadNode *feature = self->workspace->feature;
  g_autoptr (GError) error = NULL;
  g_autofree char *tests = tdad_feature_read_real (project, feature, TDAD_FILE_TEST, &error);
  g_autoptr (TdadGherkin) spec
      = error == NULL ? tdad_feature_read_spec (project, feature, &error) : NULL;
  g_autofree char *spec_path = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autofree char *test_path = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);

  facts->spec_path = g_string_chunk_insert (texts, spec_path);
  facts->test_path = g_string_chunk_insert (texts, test_path);
  facts->unreadable = error != NULL ? g_string_chunk_insert (texts, error->message) : NULL;
  facts->is_bug = feature->is_bug;
  facts->has_spec = spec != NULL;
  facts->has_scenarios = spec != NULL && spec->scenarios->len > 0;
  if (spec != NULL && spec->problem != NULL)
    facts->spec_problem = g_string_chunk_insert (texts, spec->problem);
  facts->has_tests = tests != NULL;
  facts->has_attached_test = tdad_feature_has_attached_test (project, feature);
  facts->mutates = tdad_mutate_is_on (project);
  facts->reviews_spec = tdad_job_wants_review (self, "spec");
}

/* A challenge that failed enters the history only once a fix has shown that its tests were
 * right. */
static void
record_challenge (const TdadJob *self, TdadChallengeStage stage_before, guint n_caught_before)
{
  const TdadJobChallenge *challenge = &self->state->challenge;
  gboolean is_new = challenge->stage != stage_before;
  TdadHistoryKind kind;

  if (challenge->n_caught > n_caught_before)
    kind = TDAD_HISTORY_CHALLENGE_CAUGHT;
  else if (is_new && challenge->stage == TDAD_CHALLENGE_STAGE_PASSED)
    kind = TDAD_HISTORY_CHALLENGE_PASSED;
  else if (is_new && challenge->stage == TDAD_CHALLENGE_STAGE_VOID)
    kind = TDAD_HISTORY_CHALLENGE_VOID;
  else
    return;

  tdad_history_add_event (self->workspace->home, &(TdadHistoryEvent){ kind, self->workspace->key,
                                                                      .text = challenge->finding });
}

static char *
describe_mutants (const TdadStrength *strength)
{
  if (strength == NULL)
    return NULL;

  guint count = tdad_strength_count_mutants (strength);
  return count == 0 ? g_strdup (strength->obstacle)
                    : tdad_reason_new_plural ("%u of %u caught", "%u of %u caught", count,
                                              count - strength->survivors->len, count);
}

/* Keeps what this phase found, for the history. The state's note cannot serve, because the next
 * step's reason replaces it. */
static void
keep_finding (TdadJob *self, const TdadOutcome *outcome)
{
  self->has_sealed |= outcome->kind == TDAD_OUTCOME_SEALED
                      && (self->state->tests.seal == NULL || self->state->tests.need_vetting);
  g_free (self->finding);
  self->finding = outcome->kind == TDAD_OUTCOME_MUTATED ? describe_mutants (outcome->strength)
                                                        : g_strdup (outcome->reason);
  /* Staged work is sent back between two phases, so no phase's entry in the history would show
   * it. */
  if (outcome->kind == TDAD_OUTCOME_SENT_BACK)
    tdad_history_add_event (self->workspace->home,
                            &(TdadHistoryEvent){ TDAD_HISTORY_SENT_BACK, self->workspace->key,
                                                 .text = outcome->reason });
}

void
tdad_job_report (TdadJob *self, const TdadOutcome *outcome)
{
  const TdadWorkspace *workspace = self->workspace;
  const TdadChangeSet *files = workspace->record->files;
  /* The orders are read each time, so that a command given during a step applies to what
   * follows. */
  TdadOrders orders = self->setting.ask_orders (self->setting.orders_data, workspace->key);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  TdadJobFacts facts = { .max_fixes = orders.max_fixes,
                         .is_skipped = orders.is_skipped,
                         .is_shared = workspace->form->is_shared,
                         .has_changed_app = tdad_change_set_has_any (files, tdad_path_is_app),
                         .has_changed_more_than_tests
                         = tdad_change_set_has_any (files, tdad_path_is_outside_tests) };

  memcpy (facts.skips, orders.skip_step, sizeof facts.skips);
  if (workspace->feature != NULL)
    look_at_files (self, &facts, texts);
  self->max_fixes = orders.max_fixes;
  take_remarks (self);
  keep_finding (self, outcome);

  TdadJobChallenge before = self->state->challenge;
  tdad_job_state_advance ((TdadJobState *)self->state, &facts, outcome);
  record_challenge (self, before.stage, before.n_caught);
}

void
tdad_job_report_reason (TdadJob *self, TdadOutcomeKind kind, char *reason)
{
  tdad_job_report (self, &(TdadOutcome){ kind, .reason = reason });
  g_free (reason);
}

void
tdad_job_finish (TdadJob *self, TdadEnding ending, char *reason)
{
  tdad_job_report (self,
                   &(TdadOutcome){ TDAD_OUTCOME_FINISHED, .reason = reason, .ending = ending });
  g_free (reason);
}

void
tdad_job_fail (TdadJob *self, const GError *error)
{
  gboolean is_stopped = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  tdad_job_report (self, &(TdadOutcome){ is_stopped ? TDAD_OUTCOME_STOPPED : TDAD_OUTCOME_BROKE,
                                         .reason = error->message });
}

void
tdad_job_set_result (TdadJob *self, TdadResult *result)
{
  g_clear_pointer (&self->result, tdad_result_free);
  self->result = result;
}

void
tdad_job_set_problem (TdadJob *self, const char *problem, const char *detail)
{
  tdad_job_set_result (self, tdad_result_new ());
  tdad_result_set_end (self->result, TDAD_RUN_APP_BROKEN, problem, detail);
}

char *
tdad_job_mention_ignored_work (const TdadJob *self, char *reason)
{
  g_autofree char *kept
      = tdad_ignored_work_describe (self->workspace->home, self->workspace->record->id);

  if (kept == NULL || (reason != NULL && strstr (reason, kept) != NULL))
    return reason;
  return tdad_reason_join (reason, g_steal_pointer (&kept));
}

static char *
dup_note_as_reason (const TdadJob *self)
{
  char *note = tdad_reason_new ("%s", self->state->note);

  return self->state->phase == TDAD_PHASE_ENDED ? tdad_job_mention_ignored_work (self, note) : note;
}

void
tdad_job_close (TdadJob *self)
{
  TdadWorkspace *workspace = self->workspace;
  TdadEnding ending = self->state->session.ending;
  /* A refactor that comes to nothing leaves its feature as green as it was. */
  gboolean needs_user = self->state->kind == TDAD_JOB_BUILD
                        && (ending == TDAD_ENDING_NEEDS_YOU || ending == TDAD_ENDING_ERROR);
  g_autofree char *note = needs_user ? dup_note_as_reason (self) : NULL;

  if (needs_user)
    tdad_history_add_event (
        workspace->home,
        &(TdadHistoryEvent){ TDAD_HISTORY_ASKED, workspace->key, note,
                             .subject = tdad_decision_get_id (self->state->session.decision) });
  /* The branch is deleted last, because it may be needed again for as long as the job is stored. */
  if (ending == TDAD_ENDING_GREEN) {
    workspace->form->close (workspace, tdad_store_write_job (workspace->home, workspace->key,
                                                             &(TdadStoredJob){ 0 }, NULL));
    return;
  }
  workspace->form->close (workspace, FALSE);
  if (ending == TDAD_ENDING_STAGED)
    tdad_job_store (self, TDAD_ACTIVITY_STAGED, NULL, NULL);
  else
    tdad_job_store (self, needs_user ? TDAD_ACTIVITY_NEEDS_YOU : TDAD_ACTIVITY_NONE, note, NULL);
}

char *
tdad_job_word_note (const char *reason)
{
  g_autofree char *note = tdad_reason_word (reason);

  return tdad_text_to_line (note, MAX_NOTE_CHARS);
}

char *
tdad_job_dup_note (const TdadJob *self)
{
  gboolean awaits_review = self->state->session.decision == TDAD_DECISION_DIFF;
  g_autofree char *reason = tdad_reason_join (
      dup_note_as_reason (self),
      awaits_review && !tdad_text_is_blank (self->flags) ? g_strdup (self->flags) : NULL);

  return tdad_job_word_note (reason);
}

char *
tdad_job_describe_step (const TdadJob *self)
{
  g_autofree char *step = tdad_job_state_describe_step (self->state, self->max_fixes);

  return tdad_reason_word (step);
}
