#include "job/tdad-work-private.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-feature-files.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-job-branch.h"

#define MAX_NOTE_CHARS 1000

TdadWork *
tdad_work_new (const TdadWorkplace *place, TdadWorkKind kind, const char *key)
{
  TdadWork *self = g_new0 (TdadWork, 1);

  self->place = *place;
  self->home = place->repository->home;
  self->kind = kind;
  self->key = g_strdup (key);
  self->record = tdad_job_record_new (place->slot == NULL);
  return self;
}

void
tdad_work_free (TdadWork *self)
{
  g_free (self->key);
  g_free (self->branch);
  g_free (self->messages);
  tdad_job_record_free (self->record);
  g_clear_pointer (&self->project, tdad_project_unref);
  g_clear_pointer (&self->refactor, tdad_refactor_free);
  g_clear_pointer (&self->task, tdad_task_unref);
  g_clear_pointer (&self->result, tdad_result_free);
  g_free (self);
}

G_GNUC_PRINTF (2, 0)
static void
set_note (TdadWork *self, const char *format, va_list args)
{
  g_autofree char *note = g_strdup_vprintf (format, args);

  g_free (self->record->note);
  self->record->note = tdad_text_to_line (note, MAX_NOTE_CHARS);
}

TdadEvent
tdad_work_found (TdadWork *self, TdadEvent event, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  set_note (self, format, args);
  va_end (args);
  return event;
}

TdadEvent
tdad_work_ask (TdadWork *self, TdadDecision decision, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  set_note (self, format, args);
  va_end (args);
  self->decision = decision;
  return TDAD_EVENT_NEEDS_YOU;
}

TdadEvent
tdad_work_broke (TdadWork *self, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  return tdad_work_found (self, TDAD_EVENT_BROKEN, "%s", error->message);
}

gboolean
tdad_work_store (TdadWork *self, TdadActivity activity, const char *detail, GError **error)
{
  const char *home = self->home;

  if (!self->keeps_record)
    return tdad_store_write_activity (home, self->key, activity, detail, error);

  gboolean is_draft = self->place.slot != NULL && self->feature != NULL;
  g_autoptr (JsonObject) job = tdad_job_record_to_json (self->record);
  g_autofree char *spec
      = is_draft ? tdad_feature_read_real (self->project, self->feature, TDAD_FILE_SPEC, NULL)
                 : NULL;
  return tdad_store_write_job (
      home, self->key,
      &(TdadStoredJob){ job, activity, detail, self->decision, spec,
                        is_draft
                            && tdad_feature_has_real (self->project, self->feature, TDAD_FILE_TEST),
                        self->record->progress.attempts[TDAD_STEP_FIX] },
      error);
}

gboolean
tdad_work_reload (TdadWork *self, GError **error)
{
  g_clear_pointer (&self->project, tdad_project_unref);
  self->project
      = tdad_project_load (self->place.slot != NULL ? self->place.slot->root : self->home);
  self->feature = tdad_project_find_feature (self->project, self->key, error);
  return self->feature != NULL
         && tdad_problems_check (self->project->problems, TDAD_CONFIG_FILE, error);
}

gboolean
tdad_work_save (TdadWork *self, GError **error)
{
  g_autofree char *message = tdad_job_branch_dup_subject (self->key);
  char *head = self->place.slot != NULL ? tdad_slot_save (self->place.slot, message, error) : NULL;

  if (head != NULL) {
    g_free (self->record->head);
    self->record->head = head;
  }
  return head != NULL || self->place.slot == NULL;
}

/* Tests need no spec: the user may have written them first. */
TdadEvent
tdad_work_look_at_files (TdadWork *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *tests
      = tdad_feature_read_real (self->project, self->feature, TDAD_FILE_TEST, &error);
  g_autofree char *spec = error == NULL ? tdad_feature_read_real (self->project, self->feature,
                                                                  TDAD_FILE_SPEC, &error)
                                        : NULL;
  g_autofree char *path = tdad_feature_find_file (self->project, self->feature,
                                                  spec != NULL ? TDAD_FILE_TEST : TDAD_FILE_SPEC);

  if (error != NULL)
    return tdad_work_broke (self, error);
  if (tests != NULL && self->record->has_lost_helper)
    return tdad_work_found (
        self, TDAD_EVENT_NO_TESTS, "%s",
        _("another feature has landed its own version of a shared helper, which replaced this "
          "one's; add what these tests still need to its end"));
  if (tests != NULL)
    return tdad_work_found (self, TDAD_EVENT_READY_TO_RUN, "%s", _("the tests are written"));
  return tdad_work_found (self, spec != NULL ? TDAD_EVENT_NO_TESTS : TDAD_EVENT_NO_SPEC,
                          _("%s is missing or still a skeleton"), path);
}

gboolean
tdad_work_wants_review (const TdadWork *self, const char *point)
{
  return g_strv_contains (self->place.review != NULL
                              ? self->place.review
                              : (const char *const *)self->project->config->review,
                          point);
}

char *
tdad_work_describe_step (const TdadWork *self)
{
  const TdadProgress *progress = &self->record->progress;
  TdadStep step = (TdadStep)progress->phase;
  guint attempt = progress->attempts[step];
  guint limit = tdad_progress_get_limit (progress, step);

  switch (step) {
  case TDAD_STEP_BDD:
    return attempt == 1 ? g_strdup (_("writing spec"))
                        : g_strdup_printf (_("spec, try %u of %u"), attempt, limit);
  case TDAD_STEP_TESTS:
    return attempt == 1 ? g_strdup (_("writing tests"))
                        : g_strdup_printf (_("tests, try %u of %u"), attempt, limit);
  case TDAD_STEP_REFACTOR:
    return g_strdup (_("refactoring"));
  case TDAD_STEP_MERGE:
    return g_strdup (_("resolving conflicts"));
  default:
    return g_strdup_printf (_("fix %u of %u"), attempt, limit);
  }
}

/* The branch goes last: until the record is gone, it may be needed again. */
static void
close_job (TdadWork *self)
{
  TdadRepository *repository = self->place.repository;

  if (tdad_store_write_job (repository->home, self->key, &(TdadStoredJob){ 0 }, NULL)
      && self->branch != NULL)
    g_free (tdad_git_run (repository->home, NULL, "update-ref", "-d", self->branch, NULL));
}

static void
mention_ignored_work (TdadWork *self)
{
  g_autofree char *kept = tdad_ignored_work_describe (self->home, self->record->id);
  char *note = self->record->note;

  if (kept != NULL && note != NULL && strstr (note, kept) == NULL) {
    self->record->note = g_strconcat (note, "; ", kept, NULL);
    g_free (note);
  }
}

static void
conclude (TdadWork *self)
{
  const TdadProgress *progress = &self->record->progress;
  /* A refactor that comes to nothing leaves its feature as green as it was. */
  gboolean needs_user
      = self->kind == TDAD_WORK_BUILD
        && (progress->ending == TDAD_ENDING_NEEDS_YOU || progress->ending == TDAD_ENDING_ERROR);

  if (progress->ran_out)
    tdad_work_ask (self, TDAD_DECISION_STUCK, _("no attempts left: %s"), self->record->note);
  else if (progress->ending == TDAD_ENDING_ERROR)
    self->decision = TDAD_DECISION_FAULT;
  mention_ignored_work (self);

  /* So that the user can check the job's branch out. */
  if (self->branch != NULL && self->record->head != NULL)
    g_free (tdad_git_run (self->place.slot->worktree, NULL, "update-ref", "--no-deref", "HEAD",
                          self->record->head, NULL));
  if (progress->ending == TDAD_ENDING_GREEN)
    close_job (self);
  else
    tdad_work_store (self, needs_user ? TDAD_ACTIVITY_NEEDS_YOU : TDAD_ACTIVITY_NONE,
                     needs_user ? self->record->note : NULL, NULL);
}

/* Asked after each phase, so that a command given during a step holds for what follows it. Returns
 * whether the feature is to be skipped. */
static gboolean
follow_orders (TdadWork *self)
{
  TdadProgress *progress = &self->record->progress;
  TdadOrders orders = self->place.ask_orders (self->place.orders_data, self->key);

  progress->max_fixes = orders.max_fixes;
  memcpy (progress->skip_step, orders.skip_step, sizeof orders.skip_step);
  return orders.is_skipped;
}

static void
advance (TdadWork *self, TdadEvent event)
{
  TdadProgress *progress = &self->record->progress;
  gboolean is_skipped = follow_orders (self);

  /* The gate has only the commit, so these files may be what its tests lacked. */
  if (progress->phase == TDAD_PHASE_LAND && event == TDAD_EVENT_RED)
    mention_ignored_work (self);
  tdad_progress_advance (progress, event);
  /* The note of the last attempt is why it did not count. */
  if (tdad_phase_is_step (progress->resume) && tdad_json_length (self->record->attempts) > 0
      && event != TDAD_EVENT_STOPPED && event != TDAD_EVENT_POSTPONED) {
    JsonObject *last = tdad_json_object_at (self->record->attempts,
                                            tdad_json_length (self->record->attempts) - 1);
    if (!json_object_has_member (last, "failure")
        && tdad_json_get_number (last, "step", -1) == progress->resume)
      json_object_set_string_member (last, "failure", self->record->note);
  }
  if (is_skipped && progress->phase != TDAD_PHASE_ENDED)
    tdad_progress_advance (progress,
                           tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("skipped")));
  if (progress->phase == TDAD_PHASE_ENDED && progress->ending == TDAD_ENDING_PREPARED)
    tdad_work_found (self, event, "%s", _("the chosen steps are done"));
  if (progress->phase == TDAD_PHASE_ENDED)
    conclude (self);
}

static const char *
describe_outcome (TdadEvent event)
{
  switch (event) {
  case TDAD_EVENT_GREEN:
  case TDAD_EVENT_LANDED:
  case TDAD_EVENT_READY_TO_REFACTOR:
  case TDAD_EVENT_PROPOSED:
  case TDAD_EVENT_REFACTORED:
    return "passed";
  case TDAD_EVENT_RED:
  case TDAD_EVENT_REFUSED:
    return "failed";
  default:
    return "unfinished";
  }
}

/* Does a phase that needs no agent, and gives it its stretch on the run's timeline. */
static TdadEvent
do_timed (TdadWork *self, const char *name, TdadEvent (*phase) (TdadWork *, const TdadRunOptions *),
          const TdadRunOptions *options)
{
  gint64 began_at = tdad_history_now ();
  TdadEvent event = phase (self, options);

  tdad_history_add_step (self->home,
                         &(TdadHistoryStep){ self->key, name, began_at, tdad_history_now (),
                                             .outcome = describe_outcome (event) });
  return event;
}

static gboolean
begin_step (TdadWork *self, GError **error)
{
  return tdad_work_write_task (self, error)
         && (self->place.slot == NULL
             || tdad_slot_begin_step (self->place.slot, &self->task->variables, error));
}

gboolean
tdad_work_do_phase (TdadWork *self, const TdadRunOptions *options)
{
  TdadPhase phase = self->record->progress.phase;
  g_autoptr (GError) error = NULL;

  if (g_cancellable_set_error_if_cancelled (options->cancel, &error)) {
    advance (self, tdad_work_broke (self, error));
    return FALSE;
  }
  if (self->kind == TDAD_WORK_ACCEPTED)
    advance (self, do_timed (self, "land", tdad_work_land_refactor, options));
  else if (self->kind == TDAD_WORK_REFACTOR && !tdad_phase_is_step (phase))
    advance (self, do_timed (self, "run",
                             phase == TDAD_PHASE_BEGIN ? tdad_work_begin_refactor
                                                       : tdad_work_try_refactor,
                             options));
  else if (phase == TDAD_PHASE_BEGIN)
    advance (self, tdad_work_begin (self, options));
  else if (phase == TDAD_PHASE_RUN)
    advance (self, do_timed (self, "run", tdad_work_run, options));
  else if (phase == TDAD_PHASE_LAND)
    advance (self, do_timed (self, "land", tdad_work_land, options));
  else if (begin_step (self, &error))
    return TRUE;
  else
    advance (self, tdad_work_broke (self, error));
  return FALSE;
}

void
tdad_work_take_answer (TdadWork *self, const TdadAnswer *answer)
{
  g_autoptr (GError) error = NULL;
  TdadEvent event = tdad_work_judge_answer (self, answer);

  if (self->place.slot != NULL && !tdad_slot_end_step (self->place.slot, self->record->id, &error)
      && event != TDAD_EVENT_BROKEN)
    event = tdad_work_broke (self, error);
  advance (self, event);
}

void
tdad_work_show_pause (TdadWork *self, gint64 until)
{
  g_autoptr (GDateTime) end = g_date_time_new_from_unix_local (until);
  g_autofree char *time = end != NULL ? g_date_time_format (end, "%a %R") : g_strdup ("?");

  tdad_work_found (self, TDAD_EVENT_POSTPONED,
                   _("its agent has hit a usage limit or an outage; waiting until %s"), time);
  tdad_work_store (self, TDAD_ACTIVITY_WAITING, self->record->note, NULL);
}

TdadActivity
tdad_work_get_step_activity (const TdadWork *self)
{
  static const TdadActivity activities[TDAD_N_AGENT_STEPS]
      = { TDAD_ACTIVITY_SPEC, TDAD_ACTIVITY_TESTS, TDAD_ACTIVITY_FIX, TDAD_ACTIVITY_LANDING,
          TDAD_ACTIVITY_REFACTOR };

  return activities[self->task->step];
}
