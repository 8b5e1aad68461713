/* From a green feature to a proposal: its tests at the tip, an agent's draft, and a trial at the
 * gate. Nothing here moves the user's branch, or changes the feature's state. */

#include "job/tdad-work-private.h"

#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "git/tdad-git.h"
#include "status/tdad-refactor.h"

#define MAX_REASON_CHARS 1000
#define MAX_DIFF_BYTES (1024L * 1024)

static gboolean
open_tip (TdadWork *self, GCancellable *cancel, GError **error)
{
  TdadJobRecord *record = self->record;
  g_autoptr (TdadProject) home = tdad_project_load (self->home);

  if (!tdad_repository_commit_plan (self->place.repository, cancel, error)
      || (record->base = tdad_repository_dup_tip (self->place.repository, error)) == NULL)
    return FALSE;
  record->head = g_strdup (record->base);
  return tdad_slot_check_out (self->place.slot, home->config, record->head, NULL, error)
         && tdad_work_reload (self, error)
         && tdad_slot_install (self->place.slot, self->project->config, cancel, error);
}

/* It shows which files the feature executes, and that a failure afterwards is the refactor's. */
static TdadEvent
run_untouched (TdadWork *self, const TdadRunOptions *options)
{
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();
  g_autoptr (GError) error = NULL;
  TdadRunOptions measuring = *options;
  TdadFeatureRun *run = NULL;

  measuring.lists_executed = TRUE;
  if (!tdad_work_store (self, TDAD_ACTIVITY_RUN, NULL, &error)
      || !open_tip (self, options->cancel, &error)
      || (run
          = tdad_feature_runs_add_sealed (runs, self->home, self->project, self->feature, &error))
             == NULL
      || !tdad_slot_run_tests (self->place.slot, self->project, runs, &measuring, &error)
      || g_cancellable_set_error_if_cancelled (options->cancel, &error)
      || !tdad_slot_tidy (self->place.slot, self->record->head, NULL, &error))
    return tdad_work_broke (self, error);
  if (run->verdict->state == TDAD_STATE_ERROR)
    return tdad_work_found (self, TDAD_EVENT_BROKEN, "%s", run->verdict->reason);
  if (run->verdict->state != TDAD_STATE_GREEN || run->seal == NULL)
    return tdad_work_found (self, TDAD_EVENT_STOPPED,
                            _("it is not green and sealed at your last commit: %s"),
                            run->verdict->reason);
  self->result = g_steal_pointer (&run->result);
  self->record->seal = g_steal_pointer (&run->seal);
  return TDAD_EVENT_READY_TO_REFACTOR;
}

TdadEvent
tdad_work_begin_refactor (TdadWork *self, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadRefactor) waiting = tdad_store_read_proposal (self->home, self->key, &error);
  g_autofree char *drift = waiting != NULL ? tdad_refactor_dup_drift (waiting, self->home) : NULL;

  if (waiting != NULL && (drift == NULL || waiting->state == TDAD_REFACTOR_ACCEPTED))
    return tdad_work_found (self, TDAD_EVENT_PROPOSED, _("from an earlier run: %s"),
                            waiting->reason);

  g_autoptr (TdadRefactor) draft
      = error == NULL ? tdad_store_read_draft (self->home, self->key, &error) : NULL;
  if (draft != NULL && !tdad_refactor_is_in_git (draft, self->home))
    tdad_refactor_close (draft, self->home, TDAD_REFACTOR_REPLACED, &error);
  else
    self->refactor = g_steal_pointer (&draft);
  if (error != NULL)
    return tdad_work_broke (self, error);

  /* A draft is paid for already, and needs only the gate. */
  TdadEvent event = run_untouched (self, options);
  return event == TDAD_EVENT_READY_TO_REFACTOR && self->refactor != NULL ? TDAD_EVENT_GREEN : event;
}

/* From the top of the repository, so that no part of the change is hidden. */
static char *
dup_diff (const TdadWork *self, GError **error)
{
  g_autofree char *diff
      = tdad_diff_commit (self->place.repository->top, self->refactor->head, error);

  if (diff == NULL || strlen (diff) <= MAX_DIFF_BYTES)
    return g_steal_pointer (&diff);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                       _("its diff is over 1 MB, which is too much to review"));
  return NULL;
}

static gboolean
commit_draft (TdadWork *self, GError **error)
{
  TdadRefactor *draft = self->refactor;
  g_autofree char *message = tdad_work_dup_refactor_message (self);
  g_autofree char *tree = g_strconcat (self->record->head, "^{tree}", NULL);

  draft->head = tdad_git_run (self->home, error, "commit-tree", "--no-gpg-sign", "-p",
                              self->record->base, "-m", message, tree, NULL);
  if (draft->head != NULL)
    draft->branch = tdad_dup_refactor_branch (self->feature, draft->head);
  return draft->head != NULL;
}

static gboolean
point_branch (const TdadWork *self, GError **error)
{
  g_autofree char *made = tdad_git_run (self->home, error, "update-ref", self->refactor->branch,
                                        self->refactor->head, NULL);

  return made != NULL;
}

static TdadEvent
refuse (TdadWork *self, const char *obstacle)
{
  TdadRefactor *refactor = self->refactor;
  g_autoptr (GError) error = NULL;
  gboolean is_stored = refactor->id != 0;

  refactor->obstacle = g_strdup (obstacle);
  if (!is_stored)
    refactor->state = TDAD_REFACTOR_REFUSED;
  if (is_stored ? !tdad_refactor_close (refactor, self->home, TDAD_REFACTOR_REFUSED, &error)
                : !tdad_store_add_refactor (self->home, refactor, NULL, &error))
    return tdad_work_broke (self, error);
  return tdad_work_found (self, TDAD_EVENT_REFUSED, "%s", obstacle);
}

static TdadEvent
keep_draft (TdadWork *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *diff = commit_draft (self, &error) ? dup_diff (self, &error) : NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE))
    return refuse (self, error->message);
  if (diff == NULL || !point_branch (self, &error)
      || !tdad_store_add_refactor (self->home, self->refactor, diff, &error))
    return tdad_work_broke (self, error);
  return TDAD_EVENT_GREEN;
}

TdadEvent
tdad_work_judge_refactor (TdadWork *self, const TdadAnswer *answer, GPtrArray *forbidden,
                          const char *secrets)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) changed = tdad_git_list_difference (
      self->place.slot->worktree, self->record->base, self->record->head, &error);
  g_autofree char *words = tdad_text_to_line (answer->text, MAX_REASON_CHARS);

  if (changed == NULL)
    return tdad_work_broke (self, error);
  self->refactor = g_new0 (TdadRefactor, 1);
  self->refactor->key = g_strdup (self->key);
  self->refactor->reason = g_strdup (words[0] != '\0' ? words : _("The agent gave no reason."));
  if (forbidden->len > 0) {
    g_autofree char *list = tdad_text_list (forbidden);
    g_autofree char *obstacle = g_strdup_printf (_("it changes protected files: %s"), list);
    return refuse (self, obstacle);
  }
  if (secrets != NULL)
    return refuse (self, secrets);
  if (answer->kind == TDAD_ANSWER_STUCK || answer->kind == TDAD_ANSWER_DISPUTE)
    return tdad_work_found (self, TDAD_EVENT_STOPPED, _("the agent is stuck: %s"), words);
  /* Half a refactor may pass every test. */
  if (answer->kind != TDAD_ANSWER_DONE)
    return tdad_work_found (self, TDAD_EVENT_BROKEN, "%s", words);
  if (changed->len == 0)
    return tdad_work_found (self, TDAD_EVENT_UNCHANGED, "%s", self->refactor->reason);
  return keep_draft (self);
}

/* The user reviews the very commit that was tested, with whatever hooks made of it. */
static TdadEvent
propose (TdadWork *self, const char *commit)
{
  TdadRefactor *refactor = self->refactor;
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadRefactor) outdated = tdad_store_read_proposal (self->home, self->key, NULL);

  g_free (refactor->head);
  refactor->head = g_strdup (commit);

  g_autofree char *diff = dup_diff (self, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE))
    return refuse (self, error->message);
  if (diff == NULL || !point_branch (self, &error)
      || !tdad_store_change_refactor (self->home, refactor, TDAD_REFACTOR_OPEN, diff, &error))
    return tdad_work_broke (self, error);
  if (outdated != NULL && outdated->state == TDAD_REFACTOR_OPEN)
    tdad_refactor_close (outdated, self->home, TDAD_REFACTOR_REPLACED, NULL);
  return tdad_work_found (self, TDAD_EVENT_PROPOSED, "%s", refactor->reason);
}

TdadEvent
tdad_work_try_refactor (TdadWork *self, const TdadRunOptions *options)
{
  g_auto (TdadCandidate) candidate = { .is_only_tried = TRUE };
  g_autoptr (GError) error = NULL;

  if (!tdad_work_store (self, TDAD_ACTIVITY_REFACTOR, _("checking refactor"), &error))
    return tdad_work_broke (self, error);
  tdad_work_submit_refactor (self, &candidate, options);
  switch (candidate.end) {
  case TDAD_GATE_PASSED:
    return candidate.commit != NULL ? propose (self, candidate.commit)
                                    : refuse (self, _("the branch has that change already"));
  case TDAD_GATE_OUTDATED:
  case TDAD_GATE_FAILED:
    return refuse (self, candidate.note);
  case TDAD_GATE_COULD_NOT_RUN:
    /* The tests could run just before it, so the second time it is the cause. */
    return self->record->progress.errors_in_a_row > 0
               ? refuse (self, candidate.note)
               : tdad_work_found (self, TDAD_EVENT_COULD_NOT_RUN, "%s", candidate.note);
  case TDAD_GATE_REFUSED:
    return tdad_work_found (self, TDAD_EVENT_BROKEN, "%s", candidate.note);
  default:
    return tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  }
}
