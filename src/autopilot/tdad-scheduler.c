#include "autopilot/tdad-scheduler.h"

#include "autopilot/tdad-landings.h"
#include "autopilot/tdad-preflight.h"
#include "autopilot/tdad-refactor-queue.h"
#include "autopilot/tdad-reviews.h"
#include "autopilot/tdad-steering.h"
#include "autopilot/tdad-waiting.h"
#include "base/tdad-text.h"
#include "edit/tdad-test-folder.h"
#include "job/tdad-former-pool.h"
#include "job/tdad-handover.h"
#include "process/tdad-confinement.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-test-turn.h"
#include "sandbox/tdad-project-ports.h"
#include "status/tdad-status.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

struct TdadScheduler {
  const TdadAutopilotOptions *options;
  char *root;
  gint64 began_at;
  GMutex lock; /* jobs ask for their orders from their own threads */
  TdadAgentPool *pool;
  TdadRepository *repository;
  guint test_turns;
  TdadGate *gate;
  TdadPlan *plan;
  TdadLandings *landings; /* with staging; else NULL */
  TdadReviews *reviews;   /* with pull requests; else NULL */
  GCancellable *stop_jobs;
  GPtrArray *news;
  TdadSteering *steering;
  TdadQueue *changed_queue;
  GPtrArray *notices;  /* that came up between two ticks */
  GHashTable *unbegun; /* keys whose job could not begin, and that do not yet show as waiting */
  TdadRefactorQueue *refactors;
  TdadSlot *slots[TDAD_MAX_JOBS];
  gboolean is_busy[TDAD_MAX_JOBS];
  guint running;
  guint started;
  guint answered;    /* answered features, whose restart does not count towards stop_after */
  guint max_waiting; /* 0 for any number */
  gboolean has_held_back;
  gboolean awaits_review;
  gboolean is_full_run_on;
  gboolean is_full_run_new;
  gboolean has_landed;
  gboolean has_run_suite;
};

static void
free_scheduler (TdadScheduler *self)
{
  for (guint i = 0; i < TDAD_MAX_JOBS; i++) {
    /* A worktree whose step could not be closed still contains an agent's work, so it stays for the
     * next run. */
    if (self->slots[i] != NULL && !self->is_busy[i])
      tdad_slot_remove (self->slots[i]);
    g_clear_pointer (&self->slots[i], tdad_slot_free);
  }
  g_clear_pointer (&self->landings, tdad_landings_free);
  g_clear_pointer (&self->reviews, tdad_reviews_free);
  g_clear_pointer (&self->gate, tdad_gate_free);
  g_clear_pointer (&self->repository, tdad_repository_free);
  g_clear_pointer (&self->refactors, tdad_refactor_queue_free);
  g_clear_pointer (&self->steering, tdad_steering_free);
  g_clear_pointer (&self->plan, tdad_plan_free);
  g_clear_pointer (&self->pool, tdad_agent_pool_free);
  g_clear_pointer (&self->changed_queue, tdad_queue_free);
  g_ptr_array_unref (self->notices);
  g_ptr_array_unref (self->news);
  g_hash_table_unref (self->unbegun);
  g_mutex_clear (&self->lock);
  g_free (self->root);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadScheduler, free_scheduler)

static TdadQueue *
choose_settings (const TdadScheduler *self, const TdadProject *project, GPtrArray *notices)
{
  const TdadAutopilotOptions *options = self->options;
  TdadQueue *settings = tdad_queue_new ();

  settings->jobs = options->jobs > 0 ? options->jobs : project->config->jobs;
  settings->max_fixes = options->max_fixes > 0 ? options->max_fixes : project->config->max_fixes;
  settings->stop_after = options->stop_after;
  settings->sequential_tests
      = self->gate->clean != NULL && tdad_preflight_shares_database (self->repository, project);
  if (settings->sequential_tests && settings->jobs > 1)
    g_ptr_array_add (notices, g_strdup (_("Tests run one at a time, since .env names a database. "
                                          "Give each job its own with {slot} in worktree.env.")));
  if (self->repository->in_place_reason == NULL && !tdad_confinement_has_loopback ()
      && tdad_project_find_app_address (project) == TDAD_ADDRESS_FIXED) {
    settings->sequential_tests = TRUE;
    g_ptr_array_add (notices,
                     g_strdup (_("Tests run one at a time, since they use a fixed port. In "
                                 "the sandbox, with passt installed, they would run side "
                                 "by side.")));
  }
  return settings;
}

TdadScheduler *
tdad_scheduler_new (const char *root, const TdadAutopilotOptions *options, GAsyncQueue *commands,
                    GCancellable *stop_jobs, const TdadRunOptions *run_options, GPtrArray *notices,
                    GError **error)
{
  g_autoptr (TdadScheduler) self = g_new0 (TdadScheduler, 1);

  self->options = options;
  self->root = g_strdup (root);
  self->began_at = tdad_history_now ();
  self->notices = g_ptr_array_new_with_free_func (g_free);
  self->unbegun = tdad_text_set_new ();
  self->stop_jobs = stop_jobs;
  self->news = g_ptr_array_new_with_free_func (g_free);
  g_mutex_init (&self->lock);
  if (!tdad_own_files_ignore_local (root, error))
    return NULL;

  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadProject *project = status->project;
  g_autoptr (GPtrArray) features = tdad_problems_check (status->problems, NULL, error)
                                       ? tdad_project_select (project, options->targets, error)
                                       : NULL;
  if (features == NULL
      || (self->pool = tdad_agent_pool_new (project, options, stop_jobs, notices, error)) == NULL
      || !tdad_former_pool_recover (project, error)
      || (self->repository = tdad_preflight_isolate (project, options, notices, error)) == NULL)
    return NULL;

  tdad_former_pool_note (self->repository);
  self->gate = tdad_gate_new (self->repository);
  if (!tdad_gate_open (self->gate, project, run_options->cancel, notices, error))
    return NULL;
  if (tdad_test_folder_is_used (project)
      && !tdad_test_folder_assign (root, &self->repository->has_edited_plan, error))
    return NULL;
  if (self->gate->pull_requests != NULL)
    self->reviews = tdad_reviews_new (self->gate->pull_requests, run_options);
  self->max_waiting = tdad_config_get_max_waiting (project->config);
  if ((self->plan = tdad_preflight_plan (self->repository, self->gate->clean, options, run_options,
                                         notices, error))
      == NULL)
    return NULL;
  if (self->reviews != NULL)
    tdad_reviews_set_plan (self->reviews, self->plan);
  self->steering
      = tdad_steering_new (project->root, self->plan, choose_settings (self, project, notices),
                           options->skip_step, commands);
  if (self->gate->staging != NULL)
    self->landings = tdad_landings_new (self->gate, self->plan);
  self->refactors = tdad_refactor_queue_new (project->root, self->plan, self->steering);
  tdad_history_add_event (root, &(TdadHistoryEvent){ .kind = TDAD_HISTORY_AUTOPILOT_STARTED });
  return g_steal_pointer (&self);
}

TdadAgentPool *
tdad_scheduler_steal_agent_pool (TdadScheduler *self)
{
  return g_steal_pointer (&self->pool);
}

static void
take_ended (TdadScheduler *self, const TdadJob *job)
{
  g_autofree char *note = tdad_job_dup_note (job);
  const TdadNode *feature = tdad_plan_find_feature (self->plan, job->workspace->key);

  if (job->state->kind != TDAD_JOB_BUILD)
    tdad_refactor_queue_end (self->refactors, job);
  else if (feature != NULL
           && (self->landings == NULL || !tdad_landings_take_job (self->landings, job, feature))
           && (self->reviews == NULL || !tdad_reviews_take_job (self->reviews, job, feature)))
    tdad_plan_end (self->plan, feature, job->state->session.ending, note);
  if (feature != NULL && job->state->session.ending == TDAD_ENDING_GREEN
      && job->state->remarks->len > 0)
    tdad_plan_flag (self->plan, feature);
  if (job->setting.slot != NULL)
    self->is_busy[job->setting.slot->number - 1] = job->workspace->record->step != NULL;
  if (job->state->kind == TDAD_JOB_BUILD && !job->state->session.is_worth_storing
      && job->state->session.ending == TDAD_ENDING_ERROR)
    g_hash_table_add (self->unbegun, g_strdup (job->workspace->key));
  self->has_landed |= job->state->session.ending == TDAD_ENDING_GREEN;
  self->running--;
}

/* Reopens the features that no longer need the user, after an answer, a reset or an accepted seal.
 * A job that could not begin leaves the old answer in the store, and may not even have stored that
 * it needs the user. That must not count as a new answer, or the job would restart for ever. */
static void
reopen_answered (TdadScheduler *self, GHashTable *records)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, feature->key);
    TdadEnding ending = tdad_plan_get_ending (self->plan, feature);

    if (record == NULL
        || (ending != TDAD_ENDING_NEEDS_YOU && ending != TDAD_ENDING_ERROR
            && (ending != TDAD_ENDING_GREEN || record->decision != TDAD_DECISION_FLAKY
                || record->reply == TDAD_REPLY_NONE)))
      continue;
    if (record->activity == TDAD_ACTIVITY_NEEDS_YOU) {
      g_hash_table_remove (self->unbegun, feature->key);
    } else if (!g_hash_table_contains (self->unbegun, feature->key)
               && (record->reply != TDAD_REPLY_NONE || record->activity == TDAD_ACTIVITY_NONE)) {
      tdad_plan_reopen (self->plan, feature);
      self->answered++;
    }
  }
}

static gboolean
has_open_review (TdadScheduler *self, GHashTable *records)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, feature->key);

    if (tdad_plan_get_ending (self->plan, feature) == TDAD_ENDING_NEEDS_YOU && record != NULL
        && (record->decision == TDAD_DECISION_SPEC || record->decision == TDAD_DECISION_DIFF))
      return TRUE;
  }
  return FALSE;
}

static void
show_blocked (TdadScheduler *self)
{
  g_autoptr (GPtrArray) changed = tdad_plan_update_blocked (self->plan);

  for (guint i = 0; i < changed->len; i++) {
    const char *note = tdad_plan_get_note (self->plan, changed->pdata[i]);
    tdad_store_write_activity (self->repository->home, ((TdadNode *)changed->pdata[i])->key,
                               note != NULL ? TDAD_ACTIVITY_BLOCKED : TDAD_ACTIVITY_QUEUED, note,
                               NULL);
  }
}

static int
find_free_slot (const TdadScheduler *self)
{
  const TdadQueue *settings = tdad_steering_get_settings (self->steering);

  if (settings->state != TDAD_QUEUE_RUNNING
      || self->running >= (self->gate->clean != NULL ? settings->jobs : 1))
    return -1;
  for (int i = 0; i < TDAD_MAX_JOBS; i++)
    if (!self->is_busy[i])
      return i;
  return -1;
}

static TdadOrders
get_orders (TdadScheduler *self, const char *key)
{
  TdadOrders orders = { .max_fixes = tdad_steering_get_settings (self->steering)->max_fixes,
                        .is_skipped = tdad_steering_is_skipped (self->steering, key) };

  memcpy (orders.skip_step, tdad_steering_get_skipped_steps (self->steering, key),
          sizeof orders.skip_step);
  return orders;
}

/* Takes the commands first, so that one given during a step holds for what follows that step. */
static TdadOrders
ask_orders (gpointer data, const char *key)
{
  TdadScheduler *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  tdad_steering_take_commands (self->steering, self->notices);
  return get_orders (self, key);
}

/* @slot is -1 for none. */
static TdadJob *
new_job (TdadScheduler *self, TdadJobKind kind, const char *key, int slot)
{
  TdadJobSetting setting = { .repository = self->repository,
                             .gate = self->gate,
                             .review = self->options->review,
                             .ask_orders = ask_orders,
                             .orders_data = self };

  if (self->gate->clean != NULL && slot >= 0) {
    if (self->slots[slot] == NULL)
      self->slots[slot] = tdad_slot_new (self->repository, slot + 1);
    setting.slot = self->slots[slot];
    self->is_busy[slot] = TRUE;
  }
  self->running++;
  return tdad_job_new (&setting, kind, key);
}

/* No job is working, and nothing is on its way to the branch. */
static gboolean
is_quiet (const TdadScheduler *self)
{
  return self->running == 0 && !self->is_full_run_on;
}

static gboolean
has_staged (const TdadScheduler *self)
{
  return self->gate->staging != NULL && tdad_staging_count (self->gate->staging) > 0;
}

/* While too many wait for review, only work that has begun continues. */
static const TdadNode *
start_within_cap (TdadScheduler *self)
{
  const char *const *review
      = self->options->review != NULL
            ? self->options->review
            : (const char *const *)tdad_plan_get_project (self->plan)->config->review;
  g_autoptr (GHashTable) records
      = self->max_waiting > 0 ? tdad_store_read_records (self->repository->home, NULL) : NULL;
  g_autoptr (GHashTable) waiting = tdad_text_set_new ();

  if (records == NULL)
    return tdad_plan_start_next (self->plan);
  if (self->reviews != NULL)
    tdad_reviews_collect_open (self->reviews, waiting);
  tdad_waiting_collect (self->plan, records, self->reviews != NULL || review[0] != NULL, waiting);
  self->has_held_back = g_hash_table_size (waiting) >= self->max_waiting;
  if (!self->has_held_back)
    return tdad_plan_start_next (self->plan);

  g_autoptr (GHashTable) begun = tdad_waiting_list_begun (records, waiting);
  return tdad_plan_start_one_of (self->plan, begun);
}

/* A feature that the gate has sent back goes first, and does not count towards stop_after. */
static const TdadNode *
choose_next (TdadScheduler *self)
{
  guint limit = tdad_steering_get_settings (self->steering)->stop_after;
  const TdadNode *next = tdad_plan_start_resumed (self->plan);

  if (next == NULL && (limit == 0 || self->started < limit + self->answered)
      && (next = start_within_cap (self)) != NULL)
    self->started++;
  return next;
}

static void
start_what_can (TdadScheduler *self, GPtrArray *starting)
{
  show_blocked (self);
  for (int slot = 0; (slot = find_free_slot (self)) >= 0;) {
    const TdadNode *next = choose_next (self);

    if (next == NULL && is_quiet (self) && !has_staged (self)
        && tdad_plan_stop_waiting (self->plan))
      next = choose_next (self);
    if (next == NULL)
      break;

    TdadJob *job = new_job (self, TDAD_JOB_BUILD, next->key, slot);
    if (self->landings != NULL)
      tdad_landings_begin_job (self->landings, job, next);
    if (self->reviews != NULL)
      tdad_reviews_begin_job (self->reviews, job);
    g_ptr_array_add (starting, job);
  }
}

/* Starts a full run if one is due. Once no job is working, a single staged feature is enough. */
static void
plan_full_run (TdadScheduler *self, GCancellable *stop)
{
  TdadStaging *staging = self->gate->staging;
  TdadQueue *settings = tdad_steering_get_settings (self->steering);

  if (!self->is_full_run_on && !g_cancellable_is_cancelled (stop)
      && tdad_staging_claim_full_run (staging, self->running == 0)) {
    guint count = tdad_staging_count (staging);

    self->is_full_run_on = self->is_full_run_new = TRUE;
    g_ptr_array_add (self->news, NULL);
    g_ptr_array_add (self->news,
                     g_strdup_printf (ngettext ("Full run, for %u staged feature",
                                                "Full run, for %u staged features", count),
                                      count));
  }
  g_free (settings->full_run);
  settings->full_run = tdad_staging_dup_progress (staging);
}

gboolean
tdad_scheduler_claim_full_run (TdadScheduler *self)
{
  gboolean is_new = self->is_full_run_new;

  self->is_full_run_new = FALSE;
  return is_new;
}

void
tdad_scheduler_do_full_run (TdadScheduler *self, const TdadRunOptions *run_options)
{
  if (self->reviews != NULL)
    tdad_reviews_look (self->reviews, run_options);
  else
    tdad_staging_do_full_run (self->gate->staging, run_options);
}

void
tdad_scheduler_end_full_run (TdadScheduler *self)
{
  self->is_full_run_on = FALSE;
}

GPtrArray *
tdad_scheduler_steal_news (TdadScheduler *self)
{
  GPtrArray *news = self->news;

  self->news = g_ptr_array_new_with_free_func (g_free);
  return news;
}

/* New refactors are proposed only when everything else has landed, because a later landing would
 * make them out of date. */
static void
start_refactors (TdadScheduler *self, GHashTable *records, GPtrArray *starting)
{
  g_autoptr (GPtrArray) accepted = tdad_refactor_queue_take_accepted (self->refactors, records);

  for (guint i = 0; i < accepted->len; i++) {
    TdadRefactor *refactor = accepted->pdata[i];
    TdadJob *job = new_job (self, TDAD_JOB_ACCEPTED, refactor->key, -1);

    job->refactor = refactor;
    g_ptr_array_add (starting, job);
  }
  if (self->options->refactors && is_quiet (self) && !self->awaits_review)
    tdad_refactor_queue_add_green (self->refactors);
  for (int slot = 0; (slot = find_free_slot (self)) >= 0;) {
    g_autofree char *key = tdad_refactor_queue_take_next (self->refactors);

    if (key == NULL)
      break;
    g_ptr_array_add (starting, new_job (self, TDAD_JOB_REFACTOR, key, slot));
  }
}

/* The last full run, in case the user has committed since the last landing. The features of this
 * run that are red now go back to Fix. */
static void
run_full_suite (TdadScheduler *self, const TdadRunOptions *options, GPtrArray *notices)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) records = NULL;
  GPtrArray *order = tdad_plan_get_order (self->plan);

  self->has_run_suite = TRUE;
  if ((self->gate->clean != NULL
       && !tdad_clean_checkout_run_proven (self->gate->clean, options, &error))
      || (records = tdad_store_read_records (self->repository->home, &error)) == NULL) {
    g_ptr_array_add (
        notices, g_strdup_printf (_("The last full run could not be done: %s"), error->message));
    return;
  }
  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, feature->key);

    if (tdad_plan_get_ending (self->plan, feature) != TDAD_ENDING_GREEN || record == NULL
        || record->state == TDAD_STATE_GREEN)
      continue;
    g_ptr_array_add (notices,
                     g_strdup_printf (_("%s was green, but did not pass the last full run: %s"),
                                      feature->key, record->reason));
    tdad_plan_reopen (self->plan, feature);
  }
}

/* @records may be NULL, if the store cannot be read. */
static void
show_queue (TdadScheduler *self, GHashTable *records)
{
  TdadQueue *changed = records != NULL ? tdad_steering_show (self->steering, records) : NULL;

  if (changed != NULL) {
    g_clear_pointer (&self->changed_queue, tdad_queue_free);
    self->changed_queue = changed;
  }
}

TdadQueue *
tdad_scheduler_steal_queue (TdadScheduler *self)
{
  return g_steal_pointer (&self->changed_queue);
}

GPtrArray *
tdad_scheduler_tick (TdadScheduler *self, GPtrArray *ended, const TdadRunOptions *run_options,
                     GPtrArray *notices)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TdadQueue *settings = tdad_steering_get_settings (self->steering);
  GPtrArray *starting = g_ptr_array_new ();

  while (self->notices->len > 0)
    g_ptr_array_add (notices, g_ptr_array_steal_index (self->notices, 0));
  /* Commands first: they were given while those jobs were still running. */
  tdad_steering_take_commands (self->steering, notices);
  for (guint i = 0; i < ended->len; i++)
    take_ended (self, ended->pdata[i]);
  if (self->landings != NULL)
    self->has_landed |= tdad_landings_update (self->landings, self->news);
  if (self->reviews != NULL && !self->is_full_run_on)
    tdad_reviews_update (self->reviews, settings->max_fixes, self->news, notices);
  guint turns = settings->sequential_tests ? 1 : tdad_test_turns_for_machine ();
  if (turns != self->test_turns)
    tdad_test_turns_set (self->repository->home, self->test_turns = turns);
  if (settings->state == TDAD_QUEUE_STOPPED && !g_cancellable_is_cancelled (self->stop_jobs))
    g_cancellable_cancel (run_options->cancel);
  if (g_cancellable_is_cancelled (self->stop_jobs))
    settings->state = TDAD_QUEUE_STOPPED;

  g_autoptr (GHashTable) records = tdad_store_read_records (self->repository->home, NULL);
  if (settings->state != TDAD_QUEUE_STOPPED && records != NULL)
    reopen_answered (self, records);
  self->awaits_review = self->options->awaits_reviews && settings->state != TDAD_QUEUE_STOPPED
                        && ((records != NULL && has_open_review (self, records))
                            || (self->reviews != NULL && tdad_reviews_has_any (self->reviews)));
  /* No job starts while the forge is being asked, because the pull request that it would stack on
   * may have changed. */
  if (self->reviews == NULL || !self->is_full_run_on)
    start_what_can (self, starting);
  if (self->landings != NULL)
    plan_full_run (self, run_options->cancel);
  if (self->reviews != NULL && !self->is_full_run_on && settings->state != TDAD_QUEUE_STOPPED
      && (self->running > 0 || self->awaits_review) && tdad_reviews_claim_look (self->reviews))
    self->is_full_run_on = self->is_full_run_new = TRUE;
  if (is_quiet (self) && !self->awaits_review && settings->state == TDAD_QUEUE_RUNNING
      && self->has_landed && !self->has_run_suite) {
    run_full_suite (self, run_options, notices);
    start_what_can (self, starting);
  }
  if (self->gate->clean != NULL && settings->state == TDAD_QUEUE_RUNNING && records != NULL)
    start_refactors (self, records, starting);
  show_queue (self, records);
  return starting;
}

gboolean
tdad_scheduler_is_over (TdadScheduler *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *order = tdad_plan_get_order (self->plan);
  gboolean is_paused = tdad_steering_get_settings (self->steering)->state == TDAD_QUEUE_PAUSED;

  for (guint i = 0; is_paused && i < order->len; i++)
    if (tdad_plan_get_standing (self->plan, order->pdata[i]) == TDAD_STANDING_OPEN)
      return FALSE;
  return is_quiet (self) && !self->awaits_review
         && !(is_paused && tdad_refactor_queue_has_waiting (self->refactors));
}

TdadSummary *
tdad_scheduler_close (TdadScheduler *self)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  TdadQueue *settings = tdad_steering_get_settings (self->steering);

  if (self->landings != NULL)
    tdad_landings_finish (self->landings);
  if (self->reviews != NULL)
    tdad_reviews_finish (self->reviews);
  if (self->has_held_back)
    tdad_waiting_explain (self->plan, self->max_waiting);

  TdadSummary *summary = tdad_plan_summarize (self->plan);
  if (settings->state != TDAD_QUEUE_STOPPED)
    settings->state = TDAD_QUEUE_COMPLETED;
  tdad_refactor_queue_report (self->refactors, summary);
  tdad_store_write_queue (self->repository->home, none, NULL);

  g_autoptr (GHashTable) records = tdad_store_read_records (self->repository->home, NULL);
  show_queue (self, records);
  if (records != NULL)
    tdad_summary_take_records (summary, records, self->began_at);
  if (self->started > 0)
    tdad_handover_write (self->repository->home, tdad_plan_get_project (self->plan), NULL);
  tdad_history_add_event (self->root, &(TdadHistoryEvent){ .kind = TDAD_HISTORY_AUTOPILOT_ENDED });
  free_scheduler (self);
  return summary;
}
