/* Takes a feature up: new, or where its job was left, with the user's answer if it asked for one.
 */

#include "job/tdad-work-private.h"

#include "base/tdad-error.h"
#include "job/tdad-contested.h"
#include "job/tdad-dispute.h"
#include "workspace/tdad-change-set.h"
#include "workspace/tdad-withheld.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-seal-book.h"
#include "runner/tdad-check-command.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-job-branch.h"

/* TDAD may have been killed between moving the branch and closing the job. */
static gboolean
has_landed (const TdadWork *self, const TdadJobRecord *record)
{
  g_autofree char *trailer = g_strconcat ("--grep=^Tdad-Job: ", record->id, NULL);
  g_autofree char *found
      = self->place.repository->has_git && record->progress.resume == TDAD_PHASE_LAND
            ? tdad_git_run (self->home, NULL, "log", "-1", "--format=%H", trailer,
                            self->place.repository->branch != NULL ? self->place.repository->branch
                                                                   : "HEAD",
                            "--", NULL)
            : NULL;

  return !tdad_text_is_blank (found);
}

static gboolean
load_record (TdadWork *self, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (TdadJobRecord) stored = tdad_job_record_load (self->home, self->key, &cause);

  if (cause != NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  if (stored == NULL || has_landed (self, stored)
      || (json_object_get_size (stored->files) == 0 && json_object_get_size (stored->contested) == 0
          && stored->is_in_place != self->record->is_in_place))
    return TRUE;
  if (!stored->is_in_place && self->record->is_in_place)
    return tdad_fail_cannot_run (error,
                                 _("its work so far is on a branch, but this run works in your "
                                   "checkout, since %s; run it with worktrees, or reset it"),
                                 self->place.repository->in_place_reason);
  tdad_job_record_free (self->record);
  self->record = g_steal_pointer (&stored);
  return TRUE;
}

static gboolean
open_worktree (TdadWork *self, GError **error)
{
  TdadJobRecord *record = self->record;
  g_autoptr (TdadProject) home = tdad_project_load (self->home);
  const TdadNode *feature = tdad_project_find_feature (home, self->key, error);

  if (feature == NULL)
    return FALSE;
  if (record->head == NULL) {
    record->base = tdad_repository_dup_tip (self->place.repository, error);
    record->head = g_strdup (record->base);
  }

  g_autofree char *branch = tdad_repository_dup_job_branch (self->place.repository, feature);
  gboolean has_adopted = FALSE;
  if (record->head == NULL
      || !tdad_job_branch_take_back (self->place.repository, self->key, branch, record,
                                     &has_adopted, error)
      || !tdad_slot_check_out (self->place.slot, home->config, record->head, branch, error))
    return FALSE;
  self->branch = g_steal_pointer (&branch);
  if (!tdad_work_reload (self, error))
    return FALSE;
  if (has_adopted && record->seal != NULL) {
    g_autoptr (GPtrArray) broken
        = tdad_seal_list_broken (record->seal, self->project, self->feature);
    record->needs_vetting |= broken->len > 0;
  }
  return record->conflicts[0] != NULL || tdad_work_catch_up (self, error);
}

/* One job's unfinished edits must neither pass for another's, nor hold up its commit. */
static gboolean
shelve_other_jobs (TdadWork *self, GError **error)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (self->home, error);

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    const char *key = keys->pdata[i];
    g_autoptr (TdadJobRecord) other
        = !g_str_equal (key, self->key) ? tdad_job_record_load (self->home, key, NULL) : NULL;

    if (other == NULL || !other->is_in_place)
      continue;

    if (!tdad_job_record_copy_out (self->record, other->files, tdad_path_is_outside_tests,
                                   self->home, error))
      return FALSE;

    /* Stored even if only some are shelved, or those would be lost. */
    gboolean is_shelved = tdad_change_set_shelve (other->files, tdad_path_is_outside_tests,
                                                  self->home, self->home, error);
    if (!tdad_job_record_update (other, self->home, key, is_shelved ? error : NULL) || !is_shelved)
      return FALSE;
  }
  return keys != NULL;
}

static gboolean
is_not_app (const char *path)
{
  return !tdad_path_is_app (path);
}

static gboolean
open_checkout (TdadWork *self, GError **error)
{
  /* Until new tests have been seen red, an earlier fix stays on the shelf. */
  TdadPathFilter wanted = self->record->needs_vetting ? is_not_app : NULL;

  return shelve_other_jobs (self, error)
         && tdad_change_set_unshelve (self->record->files, wanted, self->home, self->home, error)
                >= 0
         && tdad_work_reload (self, error);
}

static TdadEvent
go_on (TdadWork *self, gboolean afresh)
{
  TdadEvent event = tdad_progress_resume (&self->record->progress, afresh);

  if (self->record->conflicts[0] != NULL)
    return TDAD_EVENT_CONFLICT;
  if (self->record->progress.resume == TDAD_PHASE_BEGIN || self->record->has_lost_helper
      || (event == TDAD_EVENT_NO_TESTS && !self->record->wrote_tests))
    return tdad_work_look_at_files (self);
  return event;
}

static void
set_user_note (TdadWork *self, const char *first, const char *second)
{
  g_autofree char *note
      = first != NULL ? g_strjoin ("\n\n", first, second, NULL) : g_strdup (second);

  if (note != NULL) {
    g_free (self->record->user_note);
    self->record->user_note = g_steal_pointer (&note);
  }
}

/* Returns whether any of them is a test, which a fresh writer should mend. */
static gboolean
approve_disputed_files (TdadJobRecord *record)
{
  g_autoptr (GStrvBuilder) approved = g_strv_builder_new ();
  g_autofree char *list = g_strjoinv (", ", record->disputed_files);
  g_autofree char *remark = g_strdup_printf (_("you allowed changes to %s"), list);
  gboolean has_test = FALSE;

  for (guint i = 0; record->disputed_files[i] != NULL; i++)
    has_test |= tdad_path_is_test_side (record->disputed_files[i]);
  g_strv_builder_addv (approved, (const char **)record->approved_files);
  g_strv_builder_addv (approved, (const char **)record->disputed_files);
  g_strfreev (record->approved_files);
  record->approved_files = g_strv_builder_end (approved);
  tdad_job_record_remark (record, remark);
  return has_test;
}

/* These notes go into prompts, which are in English. */
static TdadEvent
settle_dispute (TdadWork *self, const TdadRecord *answer)
{
  TdadJobRecord *record = self->record;
  g_autofree char *dispute = g_steal_pointer (&record->dispute);
  gboolean is_upheld = answer->reply == TDAD_REPLY_APPROVE;
  g_autofree char *ruling
      = g_strdup_printf (is_upheld ? "An agent raised this dispute, and the user agrees with it. "
                                     "Mend what it names, and nothing else: %s"
                                   : "An agent raised this dispute, and the user has rejected it, "
                                     "so what it names stands: %s",
                         dispute);

  set_user_note (self, ruling, answer->reply_note);
  if (!is_upheld)
    return go_on (self, TRUE);

  if (record->disputed_files[0] != NULL
      && (!approve_disputed_files (record) || record->progress.resume != TDAD_PHASE_FIX
          || !tdad_feature_has_real (self->project, self->feature, TDAD_FILE_SPEC)))
    return go_on (self, TRUE);

  TdadPhase disputer = record->progress.resume;
  for (guint step = 0; step < TDAD_N_AGENT_STEPS; step++)
    record->progress.attempts[step] = 0;
  if (disputer == TDAD_PHASE_SPEC || disputer == TDAD_PHASE_TESTS)
    return TDAD_EVENT_NO_SPEC;
  if (!tdad_feature_has_real (self->project, self->feature, TDAD_FILE_SPEC))
    return tdad_work_ask (
        self, TDAD_DECISION_STUCK, "%s",
        _("this test is your own and has no spec, so no agent rewrites it; mend it, then retry"));
  record->remit = TDAD_REMIT_DISPUTED;
  g_strfreev (record->unlocked);
  record->unlocked = tdad_dispute_list_named (dispute, self->project, self->feature);
  return TDAD_EVENT_NO_TESTS;
}

static TdadEvent
take_reply (TdadWork *self, const TdadRecord *answer)
{
  TdadJobRecord *record = self->record;
  gboolean is_yes = answer->reply == TDAD_REPLY_APPROVE;

  if (answer->decision == TDAD_DECISION_DISPUTE)
    return settle_dispute (self, answer);
  set_user_note (self, NULL, answer->reply_note);
  if (answer->decision == TDAD_DECISION_SPEC && is_yes)
    return record->wrote_tests ? TDAD_EVENT_NO_TESTS : tdad_work_look_at_files (self);
  if (answer->decision == TDAD_DECISION_DIFF && !is_yes) {
    record->progress.attempts[TDAD_STEP_FIX] = 0;
    g_clear_pointer (&self->result, tdad_result_free);
    self->result = tdad_result_new ();
    tdad_result_set_end (self->result, TDAD_RUN_APP_BROKEN,
                         _("the tests pass, but the user has rejected the change"), NULL);
    return tdad_work_found (self, TDAD_EVENT_RED, "%s", _("the user rejected the change"));
  }
  record->is_diff_approved |= answer->decision == TDAD_DECISION_DIFF;
  return go_on (self, answer->decision != TDAD_DECISION_FAULT);
}

/* A seal that was made by hand counts. A new spec calls for new tests; other changes are the user's
 * to judge. Returns whether the job can go on, and else sets @event. */
static gboolean
take_users_seal (TdadWork *self, TdadEvent *event)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSeal) seal
      = tdad_seal_book_find (self->home, self->project, self->feature, &error);
  g_autoptr (GPtrArray) broken = seal != NULL
                                     ? tdad_seal_list_broken (seal, self->project, self->feature)
                                     : g_ptr_array_new ();
  g_autofree char *spec = tdad_feature_find_file (self->project, self->feature, TDAD_FILE_SPEC);
  g_autofree char *list = tdad_text_list (broken);

  if (error != NULL) {
    *event = tdad_work_broke (self, error);
    return FALSE;
  }
  if (broken->len > 0 && !(broken->len == 1 && g_str_equal (broken->pdata[0], spec))) {
    *event = tdad_work_found (
        self, TDAD_EVENT_NEEDS_YOU,
        _("changed since the seal: %s; approve to accept that, or reject to restore it"), list);
    return FALSE;
  }
  if (seal != NULL) {
    g_clear_pointer (&self->record->seal, tdad_seal_free);
    self->record->seal = g_steal_pointer (&seal);
  }
  if (broken->len > 0)
    *event = tdad_work_found (self, TDAD_EVENT_NO_TESTS, "%s",
                              _("the spec has changed since its tests were written"));
  return broken->len == 0;
}

/* In place there is no bare tip to compare with later, so the checks run before any agent. */
static gboolean
take_baseline (TdadWork *self, const TdadRunOptions *options, GError **error)
{
  g_auto (GStrv) variables = tdad_slot_dup_variables (1, self->project->config);
  TdadRunOptions in_slot = *options;

  in_slot.variables = (const char *const *)variables;

  g_autoptr (GPtrArray) results = tdad_checks_run (self->project, FALSE, &in_slot, error);
  if (results != NULL)
    self->record->baseline = tdad_check_results_to_json (results);
  return results != NULL;
}

/* Returns whether the job can go on, and else sets @event. */
static gboolean
settle_contested (TdadWork *self, const TdadRecord *stored, TdadEvent *event)
{
  TdadJobRecord *record = self->record;
  g_autofree char *question = tdad_contested_dup_question (record, self->home);
  g_autoptr (GError) error = NULL;

  if (question != NULL
      && (stored->decision != TDAD_DECISION_PROTECTED || stored->reply == TDAD_REPLY_NONE)) {
    self->keeps_record = TRUE;
    *event = tdad_work_ask (self, TDAD_DECISION_PROTECTED, "%s", question);
    return FALSE;
  }
  if (question == NULL
      || ((stored->reply == TDAD_REPLY_APPROVE
               ? tdad_contested_accept (record, self->home, &error)
               : tdad_contested_restore (record, self->home, &error))
          && tdad_job_record_update (record, self->home, self->key, &error)))
    return TRUE;
  *event = tdad_work_broke (self, error);
  return FALSE;
}

/* No commit takes such a file, so a job could neither start from it nor land it. */
static gboolean
check_own_files_for_secrets (TdadWork *self, GError **error)
{
  g_autoptr (TdadProject) home = tdad_project_load (self->home);
  const TdadNode *feature = tdad_graph_get_feature (home->graph, self->key);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (TdadFeatureFile role = 0; feature != NULL && role < TDAD_N_FEATURE_FILES; role++)
    g_ptr_array_add (paths, tdad_feature_find_file (home, feature, role));

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (self->home, self->home, paths);
  g_autofree char *pasted = tdad_withheld_describe_pasted (withheld);
  return pasted == NULL
         || tdad_fail_cannot_run (
             error, _("TDAD commits no secrets; remove them, or commit the file yourself: %s"),
             pasted);
}

TdadEvent
tdad_work_begin (TdadWork *self, const TdadRunOptions *options)
{
  GCancellable *cancel = options->cancel;
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, self->key, &error);
  TdadEvent event = TDAD_EVENT_READY_TO_RUN;

  if (stored == NULL || !load_record (self, &error))
    return tdad_work_broke (self, error);
  if (!settle_contested (self, stored, &event))
    return event;
  if ((self->place.slot != NULL && !check_own_files_for_secrets (self, &error))
      || !tdad_repository_commit_plan_for (self->place.repository, self->key, cancel, &error)
      || !(self->place.slot != NULL ? open_worktree (self, &error) : open_checkout (self, &error)))
    return tdad_work_broke (self, error);

  TdadJobRecord *record = self->record;
  gboolean is_new = record->progress.resume == TDAD_PHASE_BEGIN;
  if (record->is_in_place && record->baseline == NULL && !take_baseline (self, options, &error))
    return tdad_work_broke (self, error);
  if (!is_new)
    self->result = tdad_store_read_result (self->home, self->key, NULL);

  /* In the user's checkout, the user may have changed or accepted tests since the job was left. */
  if ((is_new
       || (record->is_in_place && record->seal != NULL && !record->needs_vetting
           && stored->decision != TDAD_DECISION_DISPUTE))
      && !take_users_seal (self, &event)) {
    self->keeps_record = event == TDAD_EVENT_NO_TESTS;
    return event;
  }
  self->keeps_record = TRUE;
  return !is_new && stored->reply != TDAD_REPLY_NONE ? take_reply (self, stored)
                                                     : go_on (self, FALSE);
}
