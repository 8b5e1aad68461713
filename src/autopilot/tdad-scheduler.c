#include "autopilot/tdad-scheduler.h"

#include "autopilot/tdad-plan.h"
#include "autopilot/tdad-recovery.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-lock.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "graph/tdad-order.h"
#include "ops/tdad-run.h"
#include "ops/tdad-status.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-store-jobs.h"
#include <glib/gi18n.h>

struct TdadScheduler {
  TdadAutopilotOptions *options;
  TdadLock *lock;
  TdadProject *project;
  TdadPreset *preset;
  TdadIsolation *isolation;
  TdadTestLimit *test_limit;
  TdadGate *gate; /* NULL in place */
  TdadPlan *plan;
  guint jobs;
  guint running;
  TdadSlot *slots[TDAD_MAX_JOBS];
  gboolean is_busy[TDAD_MAX_JOBS];
};

static void
free_scheduler (TdadScheduler *self)
{
  for (guint i = 0; i < TDAD_MAX_JOBS; i++) {
    /* One whose step could not be closed still holds an agent's work, for the next run. */
    if (self->slots[i] != NULL && !self->is_busy[i])
      tdad_slot_remove (self->slots[i]);
    g_clear_pointer (&self->slots[i], tdad_slot_free);
  }
  g_clear_pointer (&self->gate, tdad_gate_free);
  g_clear_pointer (&self->test_limit, tdad_test_limit_free);
  g_clear_pointer (&self->isolation, tdad_isolation_free);
  g_clear_pointer (&self->plan, tdad_plan_free);
  g_clear_pointer (&self->preset, tdad_preset_free);
  g_clear_pointer (&self->project, tdad_project_unref);
  g_clear_pointer (&self->lock, tdad_lock_release);
  tdad_autopilot_options_free (self->options);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadScheduler, free_scheduler)

static gboolean
take_lock (TdadScheduler *self, const char *root, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!tdad_own_files_ignore_local (root, error))
    return FALSE;
  self->lock = tdad_lock_try (root, TDAD_AUTOPILOT_LOCK, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY))
    return tdad_fail_cannot_run (error, "%s", _("Auto-Pilot is already running on this project"));
  return self->lock != NULL || tdad_fail_cannot_run (error, "%s", cause->message);
}

/* Jobs get a copy of .env, and so would all use that one database. */
static gboolean
shares_database (const TdadProject *project)
{
  for (guint i = 0; project->config->worktree_env[i] != NULL; i++)
    if (strstr (project->config->worktree_env[i], "{slot}") != NULL)
      return FALSE;
  for (guint i = 0; project->config->worktree_copy[i] != NULL; i++) {
    const char *path = project->config->worktree_copy[i];
    g_autofree char *text
        = strstr (path, ".env") != NULL ? tdad_file_read_text (project->root, path, NULL) : NULL;

    if (text != NULL
        && g_regex_match_simple ("^\\s*(export\\s+)?(\\w+\\s*=\\s*[\"']?(postgres|mysql|mariadb|"
                                 "mongodb|redis|mssql|sqlserver)\\S*://"
                                 "|\\w*(DATABASE_UR[LI]|DB_(HOST|NAME|URL)|PGDATABASE|PGHOST)\\s*="
                                 "\\s*(?![\"']?(file|sqlite))\\S)",
                                 text, G_REGEX_MULTILINE, 0))
      return TRUE;
  }
  return FALSE;
}

static void
mention_uncommitted (const TdadScheduler *self, GPtrArray *notices)
{
  g_autoptr (GHashTable) byproducts = tdad_store_read_byproducts (self->project->root, NULL);
  g_autoptr (GPtrArray) paths = tdad_list_committable (self->project->root, "", byproducts, NULL);

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (!tdad_path_is_source (self->project, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  if (paths != NULL && paths->len > 0) {
    g_autofree char *list = tdad_text_list (paths);
    g_ptr_array_add (
        notices,
        g_strdup_printf (_("Agents start from your last commit, without your edits to %s. While "
                           "those are uncommitted, what lands shows as stale here."),
                         list));
  }
}

static gboolean
choose_isolation (TdadScheduler *self, GPtrArray *notices, GError **error)
{
  const TdadProject *project = self->project;
  g_autofree char *unfinished = tdad_find_job_in_place (project);
  g_autofree char *reason
      = self->options->in_place ? g_strdup (_("you asked for that"))
        : unfinished != NULL
            ? g_strdup_printf (_("the unfinished work on %s is there"), unfinished)
            : NULL;

  self->isolation = tdad_isolation_new (project, reason, error);
  if (self->isolation == NULL
      || (self->isolation->has_git && !tdad_git_check_can_commit (project->root, error)))
    return FALSE;
  self->test_limit = tdad_test_limit_new (tdad_test_limit_for_machine ());
  self->jobs = self->options->jobs > 0 ? self->options->jobs : project->config->jobs;
  if (self->isolation->in_place_reason != NULL) {
    g_ptr_array_add (
        notices, g_strdup_printf (_("Working in your checkout, one feature at a time, since %s."),
                                  self->isolation->in_place_reason));
    return TRUE;
  }
  self->gate = tdad_gate_new (self->isolation, self->test_limit);
  if (self->jobs > 1 && shares_database (project)) {
    tdad_test_limit_set (self->test_limit, 1);
    g_ptr_array_add (notices, g_strdup (_("Tests run one at a time, since .env names a database. "
                                          "Give each job its own with {slot} in worktree.env.")));
  }
  return TRUE;
}

static gboolean
check_runner (TdadScheduler *self, GCancellable *cancel, GError **error)
{
  const gboolean *skip = self->options->skip_step;
  g_autoptr (TdadProject) at_tip = NULL;

  if (skip[TDAD_STEP_TESTS] && skip[TDAD_STEP_FIX])
    return TRUE;
  if (self->gate == NULL)
    return tdad_runner_check (self->project, error);
  return (at_tip = tdad_gate_open_tip (self->gate, cancel, error)) != NULL
         && tdad_runner_check (at_tip, error);
}

static gboolean
is_worth_rerun (const TdadNodeStatus *status)
{
  return status->state == TDAD_STATE_STALE && status->has_tests && !status->has_job;
}

/* Stale features that were asked for or are needed. In place all proven ones, since each one's last
 * run is what tells who broke it. One that has no seal yet needs a job, to vet its tests. */
static GPtrArray *
list_stale (const TdadScheduler *self, const TdadStatus *status, GPtrArray *features)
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
                                         : is_needed[i] || (self->gate == NULL && node->has_proof);

    if (node->node->kind == TDAD_NODE_FEATURE && is_worth_rerun (node) && is_wanted)
      g_ptr_array_add (stale, nodes->pdata[i]);
  }
  return stale;
}

static gboolean
rerun (TdadScheduler *self, const TdadProject *project, GPtrArray *stale,
       const TdadRunOptions *options, GError **error)
{
  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (stale);
  g_autoptr (GPtrArray) runs = NULL;

  if (stale->len == 0 || self->options->skip_step[TDAD_STEP_FIX])
    return TRUE;
  if (!tdad_store_write_queue (project->root, keys, error))
    return FALSE;
  if (self->gate != NULL)
    return tdad_gate_run_on_tip (self->gate, (const char *const *)keys->pdata, options, error);
  return (runs = tdad_run_features (project, stale, options->on_output, options->output_data,
                                    options->cancel, error))
         != NULL;
}

static gboolean
awaits_user (const TdadRecord *record)
{
  return record != NULL && record->decision != TDAD_DECISION_NONE
         && record->reply == TDAD_REPLY_NONE;
}

/* The user's checkout may differ from the tip, so a stale feature counts by its run just now. */
static void
enter_known (TdadScheduler *self, const TdadStatus *status, GHashTable *records,
             GPtrArray *rerun_now)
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

    if (is_green && !is_planned)
      tdad_plan_set_green (self->plan, node->node);
    else if (is_green && node->has_proof)
      tdad_plan_end (self->plan, node->node, TDAD_ENDING_GREEN, _("was green already"));
    else if (is_planned && awaits_user (record) && record->decision != TDAD_DECISION_FAULT)
      tdad_plan_end (self->plan, node->node, TDAD_ENDING_NEEDS_YOU, record->activity_detail);
  }
}

static gboolean
write_queue (const TdadScheduler *self, GError **error)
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
    if (node->state != TDAD_STATE_GREEN || node->has_job || !node->has_proof)
      return TRUE;
  }
  return FALSE;
}

static gboolean
make_plan (TdadScheduler *self, const TdadRunOptions *run_options, GPtrArray *notices,
           GError **error)
{
  const char *root = self->isolation->home;
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  g_autoptr (GPtrArray) features
      = tdad_project_select (status->project, self->options->targets, error);

  if (features == NULL)
    return FALSE;
  tdad_project_unref (self->project);
  self->project = tdad_project_ref (status->project);

  gboolean is_idle = !has_work (status, features);
  g_autoptr (GPtrArray) stale = is_idle ? g_ptr_array_new () : list_stale (self, status, features);
  if (!is_idle
      && !(tdad_own_files_write (self->project, error)
           && tdad_isolation_commit_plan (self->isolation, run_options->cancel, error)
           && check_runner (self, run_options->cancel, error)
           && rerun (self, self->project, stale, run_options, error)))
    return FALSE;
  if (!is_idle && self->gate != NULL)
    mention_uncommitted (self, notices);

  g_autoptr (GHashTable) records = tdad_store_read_records (root, error);
  if (records == NULL)
    return FALSE;
  self->plan = tdad_plan_new (self->project, !self->options->skip_step[TDAD_STEP_FIX]);
  tdad_plan_add (self->plan, features);
  enter_known (self, status, records, stale);
  return write_queue (self, error);
}

TdadScheduler *
tdad_scheduler_new (const char *root, const TdadAutopilotOptions *options,
                    const TdadRunOptions *run_options, GPtrArray *notices, GError **error)
{
  g_autoptr (TdadScheduler) self = g_new0 (TdadScheduler, 1);

  self->options = tdad_autopilot_options_copy (options);
  if (!take_lock (self, root, error))
    return NULL;

  g_autoptr (TdadStatus) status = tdad_status_load (root);
  g_autoptr (GPtrArray) features = NULL;
  self->project = tdad_project_ref (status->project);
  if (!tdad_problems_check (status->problems, NULL, error)
      || (features = tdad_project_select (self->project, options->targets, error)) == NULL
      || (self->preset = tdad_preset_choose (self->project, options->agent, error)) == NULL
      || !choose_isolation (self, notices, error)
      || !tdad_recover_jobs (self->isolation, self->project, error)
      || !make_plan (self, run_options, notices, error))
    return NULL;
  return g_steal_pointer (&self);
}

const TdadPreset *
tdad_scheduler_get_preset (const TdadScheduler *self)
{
  return self->preset;
}

static void
take_ended (TdadScheduler *self, const TdadWork *work)
{
  const TdadJobRecord *record = work->record;

  tdad_plan_end (self->plan, tdad_graph_get_feature (self->project->graph, work->key),
                 record->progress.ending, record->note);
  if (work->place.slot != NULL)
    self->is_busy[work->place.slot->number - 1] = record->step != NULL;
  self->running--;
}

/* An answer, a reset or an accepted seal each take the needs-you away. */
static void
reopen_answered (TdadScheduler *self)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    TdadEnding ending = tdad_plan_get_ending (self->plan, feature);
    g_autoptr (TdadRecord) record
        = ending == TDAD_ENDING_NEEDS_YOU || ending == TDAD_ENDING_ERROR
              ? tdad_store_read_record (self->project->root, feature->key, NULL)
              : NULL;

    if (record != NULL
        && (record->reply != TDAD_REPLY_NONE || record->activity == TDAD_ACTIVITY_NONE))
      tdad_plan_reopen (self->plan, feature);
  }
}

static void
show_blocked (TdadScheduler *self)
{
  g_autoptr (GPtrArray) changed = tdad_plan_update_blocked (self->plan);

  for (guint i = 0; i < changed->len; i++) {
    const char *note = tdad_plan_get_note (self->plan, changed->pdata[i]);
    tdad_store_write_activity (self->project->root, ((TdadNode *)changed->pdata[i])->key,
                               note != NULL ? TDAD_ACTIVITY_BLOCKED : TDAD_ACTIVITY_QUEUED, note,
                               NULL);
  }
}

static int
find_free_slot (const TdadScheduler *self)
{
  if (self->running >= (self->gate != NULL ? self->jobs : 1))
    return -1;
  for (int i = 0; i < TDAD_MAX_JOBS; i++)
    if (!self->is_busy[i])
      return i;
  return -1;
}

static TdadWork *
new_work (TdadScheduler *self, const TdadNode *feature, guint slot)
{
  TdadWorkplace place = { .isolation = self->isolation,
                          .test_limit = self->test_limit,
                          .gate = self->gate,
                          .max_fixes = -1 };

  for (guint step = 0; step < TDAD_N_STEPS; step++)
    place.skip_step[step] = self->options->skip_step[step];
  if (self->gate != NULL) {
    if (self->slots[slot] == NULL)
      self->slots[slot] = tdad_slot_new (self->isolation, slot + 1);
    place.slot = self->slots[slot];
    self->is_busy[slot] = TRUE;
  }
  self->running++;
  return tdad_work_new (&place, feature->key);
}

GPtrArray *
tdad_scheduler_tick (TdadScheduler *self, GPtrArray *ended, gboolean is_stopping,
                     GPtrArray *notices)
{
  GPtrArray *starting = g_ptr_array_new ();
  const TdadNode *next = NULL;
  int slot = 0;

  for (guint i = 0; i < ended->len; i++)
    take_ended (self, ended->pdata[i]);
  if (is_stopping)
    return starting;
  reopen_answered (self);
  show_blocked (self);
  while ((slot = find_free_slot (self)) >= 0 && (next = tdad_plan_start_next (self->plan)) != NULL)
    g_ptr_array_add (starting, new_work (self, next, slot));
  return starting;
}

gboolean
tdad_scheduler_is_over (const TdadScheduler *self)
{
  return self->running == 0;
}

TdadSummary *
tdad_scheduler_close (TdadScheduler *self)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  TdadSummary *summary = tdad_plan_summarize (self->plan);

  tdad_store_write_queue (self->project->root, none, NULL);
  free_scheduler (self);
  return summary;
}
