/* An agent's step: the task before it, and what to make of its work afterwards. */

#include "job/tdad-work-private.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-worktree.h"
#include "job/tdad-contested.h"
#include "job/tdad-dispute.h"
#include "job/tdad-handover.h"
#include "landing/tdad-baseline.h"
#include "project/tdad-gherkin.h"
#include "project/tdad-scaffold.h"
#include "project/tdad-skeleton.h"
#include "prompt/tdad-prompt.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-test-turn.h"
#include "store/history/tdad-history.h"
#include "workspace/tdad-change-set.h"
#include "workspace/tdad-step-hook.h"
#include "workspace/tdad-step-rules.h"
#include "workspace/tdad-step-watch.h"
#include "workspace/tdad-submodule-edits.h"
#include "workspace/tdad-withheld.h"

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
  return (!record->is_in_place
          || tdad_job_record_copy_out (record, record->files, tdad_path_is_app, self->home, error))
         && tdad_change_set_shelve (record->files, tdad_path_is_app, self->home,
                                    self->project->root, error)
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
repeat_step (const TdadWork *self)
{
  static const TdadEvent again[]
      = { TDAD_EVENT_NO_SPEC, TDAD_EVENT_NO_TESTS, TDAD_EVENT_RED, TDAD_EVENT_CONFLICT };

  return again[self->task->step];
}

static TdadEvent
fail_attempt (TdadWork *self, const TdadStepOutcome *outcome)
{
  g_autofree char *list = tdad_text_list (outcome->forbidden);
  g_autofree char *remark
      = g_strdup_printf (_("an agent changed protected files, which were put back: %s"), list);

  tdad_job_record_remark (self->record, remark);
  return tdad_work_found (self, repeat_step (self),
                          _("it changed files that it may not change, which were put back: %s "
                            "(its versions are in %s)"),
                          list, outcome->aside);
}

/* Keeps and names the job's files that no commit may hold. Returns what the agent has to mend, or
 * NULL. */
static char *
look_for_secrets (TdadWork *self)
{
  TdadJobRecord *record = self->record;
  g_autoptr (GPtrArray) paths = tdad_change_set_list (record->files, NULL);

  for (guint i = paths->len; i-- > 0;)
    if (!self->place.repository->has_git
        || !tdad_change_set_is_own (record->files, self->project->root, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (self->home, self->project->root, paths);
  g_autofree char *folder = g_build_filename (TDAD_STATE_FOLDER, "left-out", self->key, NULL);
  g_autofree char *left_out = tdad_withheld_describe_left_out (withheld);
  g_autofree char *pasted = tdad_withheld_describe_pasted (withheld);
  gboolean is_kept = TRUE;
  for (guint i = 0; i < withheld->len; i++) {
    const char *path = ((TdadWithheld *)withheld->pdata[i])->path;

    is_kept &= tdad_blob_store_export (
        self->home, folder, path,
        tdad_json_get_string (tdad_json_get_object (record->files, path), "after"), NULL);
  }
  if (left_out != NULL) {
    g_autofree char *remark
        = is_kept
              ? g_strdup_printf (_("left out of the commit, and kept in %s: %s"), folder, left_out)
              : g_strdup_printf (_("left out of the commit: %s"), left_out);
    tdad_job_record_remark (record, remark);
  }
  return pasted != NULL ? g_strdup_printf (_("secrets must not be committed, so read them from "
                                             "the environment instead: %s"),
                                           pasted)
                        : NULL;
}

/* A writer is told to keep what the user typed into a skeleton, but may not have. */
static void
rescue_notes (TdadWork *self, TdadFeatureFile role)
{
  g_autofree char *path = tdad_feature_find_file (self->project, self->feature, role);
  const char *version = tdad_change_set_get_before (self->record->files, path);
  g_autoptr (GBytes) content = version != NULL ? tdad_blob_store_read (self->home, version) : NULL;

  if (content == NULL || g_bytes_get_size (content) == 0)
    return;

  g_autofree char *before
      = tdad_text_from_output (g_bytes_get_data (content, NULL), g_bytes_get_size (content));
  g_autofree char *now = tdad_file_read_text (self->project->root, path, NULL);
  g_autofree char *folder = g_build_filename (TDAD_STATE_FOLDER, "notes", self->record->id, NULL);
  if (tdad_skeleton_is_unwritten (self->feature, role, before)
      && !tdad_skeleton_is_kept_in (self->feature, before, now != NULL ? now : "")
      && tdad_blob_store_export (self->home, folder, path, version, NULL)) {
    g_autofree char *remark = g_strdup_printf (
        _("an agent dropped or changed lines that you typed; your version is in %s/%s"), folder,
        path);
    tdad_job_record_remark (self->record, remark);
  }
}

static TdadEvent
judge_work (TdadWork *self, const TdadAnswer *answer, const TdadStepOutcome *outcome)
{
  TdadStep step = self->task->step;
  g_autofree char *in_submodule
      = tdad_submodule_edits_set_aside (self->place.slot, self->record, outcome->kept);
  g_autofree char *secrets = look_for_secrets (self);
  g_autofree char *question = tdad_contested_dup_question (self->record, self->home);

  if (outcome->touched_runner)
    return tdad_work_ask (
        self, TDAD_DECISION_STUCK, "%s",
        _("the agent changed the installed test runner, so no run here can be "
          "trusted; delete the installed packages and install them again, then retry"));
  if (in_submodule != NULL)
    return tdad_work_ask (self, TDAD_DECISION_STUCK, "%s", in_submodule);
  if (question != NULL)
    return tdad_work_ask (self, TDAD_DECISION_PROTECTED, "%s", question);
  if (answer->kind == TDAD_ANSWER_STOPPED)
    return tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  if (answer->kind == TDAD_ANSWER_LIMITED)
    return tdad_work_found (self, TDAD_EVENT_POSTPONED, "%s", answer->text);
  if (answer->kind == TDAD_ANSWER_NOT_LOGGED_IN)
    return tdad_work_found (self, TDAD_EVENT_BROKEN, "%s", answer->text);
  if (step == TDAD_STEP_REFACTOR)
    return tdad_work_judge_refactor (self, answer, outcome->forbidden, secrets);
  if (answer->kind == TDAD_ANSWER_STUCK)
    return tdad_work_ask (self, TDAD_DECISION_STUCK, _("the agent is stuck: %s"), answer->text);
  if (answer->kind == TDAD_ANSWER_DISPUTE)
    return take_dispute (self, answer->text);
  if (outcome->forbidden->len > 0)
    return fail_attempt (self, outcome);
  if (secrets != NULL)
    return tdad_work_found (self, repeat_step (self), "%s", secrets);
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
  /* A contested file may be one without which the project does not load. */
  if (outcome == NULL || !tdad_work_save (self, &error)
      || (json_object_get_size (record->contested) == 0 && !tdad_work_reload (self, &error)))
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
  if (outcome->strays->len > 0) {
    g_autofree char *list = tdad_text_list (outcome->strays);
    g_autofree char *remark = g_strdup_printf (
        _("these files changed while its agent worked, and stay uncommitted in your checkout: %s"),
        list);
    tdad_job_record_remark (record, remark);
  }
  for (TdadFeatureFile role = 0; self->task->step < TDAD_STEP_FIX && role < TDAD_N_FEATURE_FILES;
       role++)
    rescue_notes (self, role);
  return judge_work (self, answer, outcome);
}
