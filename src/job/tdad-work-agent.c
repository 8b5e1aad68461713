/* An agent's step: the task before it, and what to make of its work afterwards. */

#include "job/tdad-work-private.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-worktree.h"
#include "job/tdad-dispute.h"
#include "job/tdad-handover.h"
#include "landing/tdad-baseline.h"
#include "project/tdad-gherkin.h"
#include "project/tdad-scaffold.h"
#include "prompt/tdad-prompt.h"
#include "proof/tdad-test-turn.h"
#include "store/history/tdad-history.h"
#include "workspace/tdad-change-set.h"
#include "workspace/tdad-step-hook.h"
#include "workspace/tdad-step-rules.h"
#include "workspace/tdad-step-watch.h"

#define MAX_ATTEMPTS_KEPT 12
#define MAX_FILES_KEPT 50

static void
free_attempt (gpointer data)
{
  TdadAttempt *attempt = data;

  g_strfreev (attempt->changed_files);
  g_free (attempt->notes);
  g_free (attempt->failure);
  g_free (attempt);
}

static GPtrArray *
list_attempts (const TdadJobRecord *record, TdadStep step)
{
  GPtrArray *attempts = g_ptr_array_new_with_free_func (free_attempt);

  for (guint i = 0; i < tdad_json_length (record->attempts); i++) {
    JsonObject *json = tdad_json_object_at (record->attempts, i);

    if (tdad_json_get_number (json, "step", -1) != step
        || tdad_json_get_string (json, "failure") == NULL)
      continue;

    TdadAttempt *attempt = g_new0 (TdadAttempt, 1);
    attempt->changed_files = tdad_json_dup_strings (json, "files");
    attempt->notes = g_strdup (tdad_json_get_string (json, "notes"));
    attempt->failure = g_strdup (tdad_json_get_string (json, "failure"));
    g_ptr_array_add (attempts, attempt);
  }
  return attempts;
}

static void
log_attempt (TdadWork *self, const TdadAnswer *answer, GPtrArray *kept)
{
  JsonObject *json = tdad_json_append_object (self->record->attempts);

  json_object_set_int_member (json, "step", self->task->step);
  json_object_set_string_member (json, "notes", answer->text[0] != '\0' ? answer->text : NULL);
  for (guint i = 0; i < MIN (kept->len, MAX_FILES_KEPT); i++)
    if (g_utf8_validate (kept->pdata[i], -1, NULL))
      json_array_add_string_element (tdad_json_ensure_array (json, "files"), kept->pdata[i]);
  if (tdad_json_length (self->record->attempts) > MAX_ATTEMPTS_KEPT)
    json_array_remove_element (self->record->attempts, 0);
}

/* Tests are written against the code before any fix, so that their red means something. */
static gboolean
prepare_for_writer (TdadWork *self, GError **error)
{
  TdadJobRecord *record = self->record;

  record->needs_vetting = TRUE;
  record->wrote_tests = TRUE;
  record->has_lost_helper = FALSE;
  return tdad_change_set_shelve (record->files, tdad_path_is_app, self->home, self->project->root,
                                 error)
         && tdad_scaffold_write (self->project, self->feature, error)
         && tdad_work_save (self, error);
}

static char *
build_prompt (TdadWork *self, TdadStep step, GError **error)
{
  const TdadJobRecord *record = self->record;
  g_autoptr (GPtrArray) attempts = list_attempts (record, step);
  g_autoptr (GPtrArray) refactors
      = step == TDAD_STEP_REFACTOR ? tdad_store_read_earlier_refactors (self->home, self->key, NULL)
                                   : NULL;

  /* The run may have been in another copy, such as the gate's. */
  if (self->result != NULL)
    tdad_result_copy_files (self->result, self->home, self->project->root);
  return tdad_prompt_build (
      self->project, self->feature,
      &(TdadPromptRequest){
          .step = step,
          .home = self->home,
          .done_file = self->task->done_file,
          .result = self->result,
          .attempts = attempts,
          .user_note = record->user_note,
          .cause = step == TDAD_STEP_TESTS && attempts->len == 0
                           && tdad_feature_has_real (self->project, self->feature, TDAD_FILE_TEST)
                       ? record->note
                       : NULL,
          .action_only = record->remit == TDAD_REMIT_ACTION_ONLY,
          .unlocked = (const char *const *)record->unlocked,
          .approved_files = (const char *const *)record->approved_files,
          .conflicts = (const char *const *)record->conflicts,
          .refactors = refactors },
      error);
}

gboolean
tdad_work_write_task (TdadWork *self, GError **error)
{

  TdadJobRecord *record = self->record;
  const char *home = self->home;
  TdadStep step = (TdadStep)record->progress.phase;
  g_autofree char *detail = tdad_work_describe_step (self);
  g_autofree char *prompt = NULL;

  record->slot = self->place.slot != NULL ? self->place.slot->number : 1;
  record->is_diff_approved &= step == TDAD_STEP_MERGE;
  if (self->messages != NULL) {
    g_autofree char *messages = g_steal_pointer (&self->messages);
    g_autofree char *earlier = record->user_note;
    record->user_note = earlier != NULL ? g_strconcat (earlier, "\n\n", messages, NULL)
                                        : g_steal_pointer (&messages);
  }
  g_clear_pointer (&self->task, tdad_task_unref);
  self->task
      = tdad_task_new (home, self->project, self->feature, step, record->progress.attempts[step]);
  self->task->variables
      = g_environ_setenv (tdad_slot_dup_variables (record->slot, self->project->config),
                          TDAD_TURNS_VARIABLE, home, TRUE);
  if ((step == TDAD_STEP_TESTS && !prepare_for_writer (self, error))
      || (prompt = build_prompt (self, step, error)) == NULL)
    return FALSE;
  return tdad_task_write (self->task, prompt, error)
         && tdad_step_watch_open (record, home, self->project->root,
                                  tdad_step_scope_new (self->project, self->feature, step, record),
                                  self->task->log_file, error)
         && tdad_step_hook_write_scope (self->task, tdad_json_get_object (record->step, "scope"),
                                        error)
         && tdad_work_store (self, tdad_work_get_step_activity (self), detail, error)
         && tdad_handover_write (home, self->project, error);
}

static TdadEvent
take_dispute (TdadWork *self, const char *dispute)
{
  TdadJobRecord *record = self->record;
  g_auto (GStrv) others = tdad_dispute_list_named (dispute, self->project, self->feature);
  g_autofree char *line = tdad_text_to_line (dispute, 200);
  const char *evidence
      = self->result != NULL ? tdad_result_find_error (self->result, TDAD_NEW_FAILURES) : NULL;

  g_strfreev (record->disputed_files);
  record->disputed_files = tdad_dispute_list_files (dispute, evidence, self->project, record->seal);
  if (record->disputed_files[0] != NULL) {
    g_autofree char *files = g_strjoinv (", ", record->disputed_files);

    g_free (record->dispute);
    record->dispute = g_strdup (dispute);
    return tdad_work_ask (self, TDAD_DECISION_DISPUTE, _("the agent asks to change %s: %s"), files,
                          dispute);
  }

  if (self->task->step != TDAD_STEP_FIX || record->has_disputed_action || others[0] != NULL
      || !tdad_dispute_is_about_action (dispute)
      || !tdad_feature_has_real (self->project, self->feature, TDAD_FILE_SPEC)
      || record->progress.skip_step[TDAD_STEP_TESTS]) {
    g_free (record->dispute);
    record->dispute = g_strdup (dispute);
    return tdad_work_ask (self, TDAD_DECISION_DISPUTE, _("the agent disputes a test: %s"),
                          dispute);
  }

  g_autofree char *remark = g_strdup_printf (
      _("its action was rewritten after a dispute that you have not seen: %s"), line);
  tdad_job_record_remark (record, remark);
  record->has_disputed_action = TRUE;
  record->remit = TDAD_REMIT_ACTION_ONLY;
  record->progress.attempts[TDAD_STEP_TESTS] = 0;
  record->progress.attempts[TDAD_STEP_FIX]--;
  return tdad_work_found (self, TDAD_EVENT_NO_TESTS,
                          _("the agent that builds the app disputes the action or a helper: %s"),
                          dispute);
}

static TdadEvent
judge_spec (TdadWork *self)
{
  g_autofree char *spec
      = tdad_feature_read_real (self->project, self->feature, TDAD_FILE_SPEC, NULL);
  g_autofree char *path = tdad_feature_find_file (self->project, self->feature, TDAD_FILE_SPEC);
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (spec != NULL ? spec : "");

  if (spec == NULL)
    return tdad_work_found (self, TDAD_EVENT_NO_SPEC, _("%s is missing or still a skeleton"),
                            path);
  if (gherkin->scenarios[0] == NULL && gherkin->unknown_language == NULL)
    return tdad_work_found (self, TDAD_EVENT_NO_SPEC, _("%s has no scenario"), path);
  g_clear_pointer (&self->record->user_note, g_free);
  if (tdad_work_wants_review (self, "spec"))
    return tdad_work_ask (self, TDAD_DECISION_SPEC, "%s", _("its spec waits for your approval"));
  return self->record->wrote_tests ? TDAD_EVENT_NO_TESTS : tdad_work_look_at_files (self);
}

static TdadEvent
judge_merge (TdadWork *self)
{
  TdadJobRecord *record = self->record;

  for (guint i = 0; record->conflicts[i] != NULL; i++) {
    g_autofree char *text
        = tdad_file_read_text (self->place.slot->worktree, record->conflicts[i], NULL);
    if (text != NULL && g_regex_match_simple ("^(<{7}|>{7})( |$)", text, G_REGEX_MULTILINE, 0))
      return tdad_work_found (self, TDAD_EVENT_CONFLICT, _("%s still has conflict markers"),
                              record->conflicts[i]);
  }
  g_strfreev (record->conflicts);
  record->conflicts = g_new0 (char *, 1);
  record->progress.attempts[TDAD_STEP_MERGE] = 0;
  return tdad_work_look_at_files (self);
}

static TdadEvent
fail_attempt (TdadWork *self, const TdadStepOutcome *outcome)
{
  static const TdadEvent again[]
      = { TDAD_EVENT_NO_SPEC, TDAD_EVENT_NO_TESTS, TDAD_EVENT_RED, TDAD_EVENT_CONFLICT };
  g_autofree char *list = tdad_text_list (outcome->forbidden);
  g_autofree char *remark
      = g_strdup_printf (_("an agent changed protected files, which were put back: %s"), list);

  tdad_job_record_remark (self->record, remark);
  return tdad_work_found (self, again[self->task->step],
                          _("it changed files that it may not change, which were put back: %s "
                            "(its versions are in %s)"),
                          list, outcome->aside);
}

static TdadEvent
judge_work (TdadWork *self, const TdadAnswer *answer, const TdadStepOutcome *outcome)
{
  TdadStep step = self->task->step;

  if (outcome->touched_runner)
    return tdad_work_ask (
        self, TDAD_DECISION_STUCK, "%s",
        _("the agent changed the installed test runner, so no run here can be "
          "trusted; delete the installed packages and install them again, then retry"));
  if (answer->kind == TDAD_ANSWER_STOPPED)
    return tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  if (answer->kind == TDAD_ANSWER_LIMITED)
    return tdad_work_found (self, TDAD_EVENT_POSTPONED, "%s", answer->text);
  if (answer->kind == TDAD_ANSWER_NOT_LOGGED_IN)
    return tdad_work_found (self, TDAD_EVENT_BROKEN, "%s", answer->text);
  if (step == TDAD_STEP_REFACTOR)
    return tdad_work_judge_refactor (self, answer, outcome->forbidden);
  if (answer->kind == TDAD_ANSWER_STUCK)
    return tdad_work_ask (self, TDAD_DECISION_STUCK, _("the agent is stuck: %s"), answer->text);
  if (answer->kind == TDAD_ANSWER_DISPUTE)
    return take_dispute (self, answer->text);
  if (outcome->forbidden->len > 0)
    return fail_attempt (self, outcome);
  /* An agent that failed after doing something is judged by that, like any other. */
  if (answer->kind != TDAD_ANSWER_DONE && outcome->kept->len == 0)
    return tdad_work_found (self, TDAD_EVENT_BROKEN, "%s", answer->text);
  self->idle_fixes = step == TDAD_STEP_FIX && outcome->kept->len == 0 ? self->idle_fixes + 1 : 0;
  if (step == TDAD_STEP_BDD)
    return judge_spec (self);
  return step == TDAD_STEP_MERGE ? judge_merge (self) : tdad_work_look_at_files (self);
}

static void
record_tampering (const TdadWork *self, const TdadStepOutcome *outcome)
{
  g_autofree char *list = tdad_text_list (outcome->forbidden);

  if (outcome->forbidden->len > 0 || outcome->touched_runner)
    tdad_history_add_event (
        self->task->home,
        &(TdadHistoryEvent){ TDAD_HISTORY_TAMPERING, self->key,
                             outcome->touched_runner ? _("the installed test runner") : list,
                             .log_file = self->task->log_file });
}

TdadEvent
tdad_work_judge_answer (TdadWork *self, const TdadAnswer *answer)
{
  TdadJobRecord *record = self->record;
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadStepOutcome) outcome = NULL;

  tdad_task_record (self->task, answer);
  /* Whatever it committed, staged or switched to, only its files count. */
  if (self->place.slot == NULL
      || tdad_worktree_reclaim (self->place.slot->worktree, record->head, self->branch, &error))
    outcome = tdad_step_watch_close (record, self->home, self->project->root, FALSE, &error);
  if (outcome == NULL || !tdad_work_save (self, &error) || !tdad_work_reload (self, &error))
    return tdad_work_broke (self, error);

  log_attempt (self, answer, outcome->kept);
  record_tampering (self, outcome);
  self->was_fixed |= self->task->step == TDAD_STEP_FIX;
  if (outcome->taken_back->len > 0 && record->is_in_place) {
    g_autofree char *list = tdad_text_list (outcome->taken_back);
    g_autofree char *remark = g_strdup_printf (
        _("changes made during a writing step were moved to %s: %s"), outcome->aside, list);
    tdad_job_record_remark (record, remark);
  }
  return judge_work (self, answer, outcome);
}
