#include "ui/agents/tdad-job-list.h"
#include "base/tdad-text.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-queue-entry.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

#define TICKS_PER_LOOK 2 /* for changed files */
#define N_STAGES TDAD_JOB_STAGE_ABSENT

struct _TdadJobList {
  GObject parent_instance;
  TdadNavigator *navigator;
  TdadControl *control;

  GListStore *model;
  GHashTable *jobs; /* key → TdadJobItem */
  GPtrArray *running;
  TdadJobItem *run;
  TdadJobItem *headings[N_STAGES];

  TdadRunRecord *record;
  gboolean is_shown;
  gboolean is_record_outdated;
  gboolean is_reading;
  guint n_looks; /* that are under way */
  guint tick_source;
  guint n_ticks;
};

G_DEFINE_FINAL_TYPE (TdadJobList, tdad_job_list, G_TYPE_OBJECT)

enum { UPDATING, UPDATED, N_SIGNALS };
static guint signals[N_SIGNALS];

/* Takes @text. */
static void
set_text (char **place, char *text)
{
  g_free (*place);
  *place = text;
}

static const char *
get_key (const TdadNode *node)
{
  return node->parent ? node->key : "";
}

/* The root stands for the steps on the whole project. */
static TdadJobStage
derive_stage (const TdadNodeStatus *node, TdadControl *control, gboolean took_part)
{
  TdadFeed *feed = tdad_feeds_find (tdad_control_get_feeds (control), get_key (node->node));

  if (node->node->parent && node->node->kind != TDAD_NODE_FEATURE)
    return TDAD_JOB_STAGE_ABSENT;
  return tdad_job_stage_derive (
      &(TdadJobSigns){ node->node->parent ? node->activity : TDAD_ACTIVITY_NONE,
                       feed && tdad_feed_get_agent (feed), took_part || feed });
}

guint
tdad_job_list_count_running (const TdadStatus *status, TdadControl *control)
{
  guint count = 0;

  for (guint i = 0; i < status->project->graph->nodes->len; i++)
    count += derive_stage (&status->nodes[i], control, FALSE) == TDAD_JOB_STAGE_RUNNING;
  return count;
}

/* @queued is NULL for a job that is in no queue. */
static char *
dup_standing (TdadJobItem *job, const TdadStatus *status, const TdadNodeStatus *node,
              const TdadQueueItem *queued)
{
  TdadAgentTerminal *agent = tdad_job_item_get_agent (job);

  if (agent && tdad_agent_terminal_needs_user (agent))
    return g_strdup (_("Asks you something"));
  if (job->is_skipped)
    return g_strdup (job->stage == TDAD_JOB_STAGE_RUNNING ? _("Stopping") : _("Stopped"));
  if (job->stage == TDAD_JOB_STAGE_QUEUED && queued) {
    g_autoptr (TdadQueueEntry) entry = tdad_queue_entry_new (queued, status);

    return g_steal_pointer (&entry->standing);
  }
  if (node->node->parent && job->stage == TDAD_JOB_STAGE_RUNNING
      && tdad_activity_is_busy (node->activity)) {
    g_autofree char *activity = tdad_wording_dup_activity (node);

    return tdad_wording_dup_capitalized (activity);
  }
  if (agent)
    return tdad_agent_info_dup_task (tdad_agent_terminal_get_info (agent));
  if (!node->node->parent)
    return g_strdup (_("Ended"));

  g_autofree char *word = tdad_wording_dup_word (node);
  return g_strjoin (" · ", word, node->flags && node->flags[0] ? _("flagged") : NULL, NULL);
}

static void
take_work (TdadJobItem *job, const TdadWork *work)
{
  job->seconds = work ? work->seconds : 0;
  job->cost_usd = work ? work->cost_usd : 0;
  job->ended_at = work ? work->ended_at : 0;
  set_text (&job->log_file, work ? g_strdup (work->log_file) : NULL);
  /* The history does not have the files of a step that is still running, so a running job keeps its
   * list. */
  if (job->stage != TDAD_JOB_STAGE_RUNNING)
    g_hash_table_remove_all (job->files);

  g_autoptr (GPtrArray) files = work ? tdad_text_set_list (work->files) : NULL;
  for (guint i = 0; files && i < files->len; i++)
    g_hash_table_add (job->files, g_strdup (files->pdata[i]));
}

/* Moves the node's job from @earlier to the list, or makes one. NULL if it has none. */
static TdadJobItem *
update_job (TdadJobList *self, GHashTable *earlier, const TdadNode *node,
            const TdadQueueItem *queued)
{
  const TdadStatus *status = tdad_navigator_get_status (self->navigator);
  const TdadNodeStatus *node_status = tdad_status_get (status, node);
  const char *key = get_key (node);
  const TdadWork *work
      = self->record && self->record->work ? g_hash_table_lookup (self->record->work, key) : NULL;
  gboolean is_skipped = queued && queued->status == TDAD_ITEM_SKIPPED;
  TdadJobStage stage = derive_stage (node_status, self->control, work || is_skipped);

  if (stage == TDAD_JOB_STAGE_ABSENT || g_hash_table_contains (self->jobs, key))
    return NULL;

  TdadJobItem *job = g_hash_table_lookup (earlier, key);
  job = job ? g_object_ref (job) : tdad_job_item_new (TDAD_ROW_OF_JOB, key);
  g_hash_table_insert (self->jobs, job->key, job);
  job->stage = stage;
  job->is_skipped = is_skipped;
  g_set_object (&job->feed, tdad_feeds_find (tdad_control_get_feeds (self->control), key));

  TdadAgentTerminal *agent = tdad_job_item_get_agent (job);
  job->condition = agent ? (tdad_agent_terminal_needs_user (agent) ? TDAD_CONDITION_NEEDS_YOU
                                                                   : TDAD_CONDITION_WORKING)
                   : node->parent ? node_status->condition
                                  : TDAD_CONDITION_PENDING;
  set_text (&job->title,
            node->parent ? tdad_wording_dup_title (node) : g_strdup (_("The whole project")));
  set_text (&job->standing, dup_standing (job, status, node_status, queued));
  take_work (job, work);
  tdad_job_item_refresh (job);
  return job;
}

static void
add_job (GPtrArray **by_stage, TdadJobItem *job)
{
  if (job)
    g_ptr_array_add (by_stage[job->stage], job);
}

/* What needs the user comes first, and then the latest. */
static int
compare_ended (gconstpointer a, gconstpointer b)
{
  const TdadJobItem *first = *(TdadJobItem *const *)a, *second = *(TdadJobItem *const *)b;
  int urgency = (second->condition == TDAD_CONDITION_NEEDS_YOU)
                - (first->condition == TDAD_CONDITION_NEEDS_YOU);

  return urgency != 0 ? urgency
                      : (first->ended_at < second->ended_at) - (first->ended_at > second->ended_at);
}

static void
collect_jobs (TdadJobList *self, GPtrArray **by_stage)
{
  const TdadGraph *graph = tdad_navigator_get_status (self->navigator)->project->graph;
  const TdadQueue *queue = tdad_live_queue_get (tdad_control_get_queue (self->control));
  g_autoptr (GHashTable) earlier = self->jobs;

  self->jobs = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  for (guint i = 0; queue && i < queue->items->len; i++) {
    const TdadQueueItem *queued = queue->items->pdata[i];
    const TdadNode *feature = tdad_graph_get_feature (graph, queued->key);

    if (feature)
      add_job (by_stage, update_job (self, earlier, feature, queued));
  }
  for (guint i = 0; i < graph->nodes->len; i++)
    add_job (by_stage, update_job (self, earlier, graph->nodes->pdata[i], NULL));
  g_ptr_array_sort (by_stage[TDAD_JOB_STAGE_ENDED], compare_ended);
}

/* Jobs that are still running keep their order. */
static void
update_running (TdadJobList *self, GPtrArray *now)
{
  for (guint i = self->running->len; i-- > 0;)
    if (!g_ptr_array_find (now, self->running->pdata[i], NULL))
      g_ptr_array_remove_index (self->running, i);
  for (guint i = 0; i < now->len; i++)
    if (!g_ptr_array_find (self->running, now->pdata[i], NULL))
      g_ptr_array_add (self->running, g_object_ref (now->pdata[i]));
}

static void
update_run (TdadJobList *self)
{
  TdadJobItem *run = self->run;
  TdadRunning running = tdad_control_get_running (self->control);
  gboolean is_on = running == TDAD_RUNNING_AUTOPILOT || running == TDAD_RUNNING_ELSEWHERE;
  TdadLastRun totals = self->record ? self->record->totals : (TdadLastRun){ 0 };
  gboolean has_summary = self->record && self->record->summary;
  TdadTally tally = { 0 };
  GHashTableIter iter;
  TdadJobItem *job = NULL;

  for (g_hash_table_iter_init (&iter, self->jobs);
       g_hash_table_iter_next (&iter, NULL, (gpointer *)&job);)
    if (*job->key)
      tdad_tally_add (&tally, job->condition);
  run->stage = is_on                            ? TDAD_JOB_STAGE_RUNNING
               : totals.began_at || has_summary ? TDAD_JOB_STAGE_ENDED
                                                : TDAD_JOB_STAGE_ABSENT;
  run->ended_at = has_summary ? self->record->summary_at : totals.ended_at;
  run->seconds = is_on ? 0 : (double)(totals.ended_at - totals.began_at) / 1000;
  /* Until a new run has ended a step, the totals are those of the one before. */
  run->cost_usd = is_on && totals.has_ended ? 0 : totals.cost_usd;
  g_set_object (&run->feed, tdad_feeds_get_progress (tdad_control_get_feeds (self->control)));
  set_text (&run->title, g_strdup (is_on ? _("This Run") : _("Last Run")));
  set_text (&run->standing, is_on && tally.total == 0 ? g_strdup (_("Getting ready"))
                                                      : tdad_tally_dup_text (&tally));
  tdad_job_item_refresh (run);
}

static char *
dup_heading (TdadJobStage stage, guint count)
{
  const char *const names[N_STAGES]
      = { _("Running"), _("Waiting for a Full Run"), _("Queued"), _("Ended") };

  return g_strdup_printf ("%s · %u", names[stage], count);
}

/* Rows at either end that stay keep their widgets, and so the focus. */
static void
splice (GListStore *model, GPtrArray *rows)
{
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (model)), head = 0, tail = 0;

  for (; head < MIN (n_old, rows->len); head++) {
    g_autoptr (GObject) old = g_list_model_get_item (G_LIST_MODEL (model), head);

    if (old != rows->pdata[head])
      break;
  }
  for (; head + tail < MIN (n_old, rows->len); tail++) {
    g_autoptr (GObject) old = g_list_model_get_item (G_LIST_MODEL (model), n_old - 1 - tail);

    if (old != rows->pdata[rows->len - 1 - tail])
      break;
  }
  if (head + tail < MAX (n_old, rows->len))
    g_list_store_splice (model, head, n_old - head - tail,
                         rows->len > 0 ? rows->pdata + head : NULL, rows->len - head - tail);
}

static gpointer
look_for_changes (const TdadBackgroundCall *call, GError **error)
{
  const TdadAgentInfo *info = tdad_agent_terminal_get_info (call->kept);

  return tdad_job_list_fresh_changes (info->folder, info->began_at);
}

static void
on_changes_found (gpointer owner, TdadBackgroundCall *call)
{
  TdadJobList *self = owner;
  TdadJobItem *job = tdad_job_list_find (self, call->name);
  GPtrArray *files = call->result;

  self->n_looks--;
  /* By now its worktree may hold another job. */
  if (!job || tdad_job_item_get_agent (job) != call->kept)
    return;
  for (guint i = 0; i < files->len; i++)
    g_hash_table_add (job->files, g_strdup (files->pdata[i]));
  tdad_job_item_refresh (job);
}

static gboolean
tick (gpointer data)
{
  TdadJobList *self = data;
  gboolean looks = self->n_ticks++ % TICKS_PER_LOOK == 0 && self->n_looks == 0;

  for (guint i = 0; i < self->running->len; i++) {
    TdadJobItem *job = self->running->pdata[i];

    tdad_job_item_refresh (job);
    if (!looks || !tdad_job_item_get_agent (job))
      continue;
    self->n_looks++;
    tdad_background_call_start (
        self, &(TdadBackgroundCall){ .work = look_for_changes,
                                     .done = on_changes_found,
                                     .free_result = (GDestroyNotify)g_ptr_array_unref,
                                     .name = job->key,
                                     .kept = tdad_job_item_get_agent (job) });
  }
  return G_SOURCE_CONTINUE;
}

static void
update (TdadJobList *self)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  GPtrArray *by_stage[N_STAGES];

  g_signal_emit (self, signals[UPDATING], 0);
  for (TdadJobStage stage = 0; stage < N_STAGES; stage++)
    by_stage[stage] = g_ptr_array_new ();
  collect_jobs (self, by_stage);
  update_running (self, by_stage[TDAD_JOB_STAGE_RUNNING]);
  update_run (self);

  if (tdad_job_list_get_run (self))
    g_ptr_array_add (rows, self->run);
  for (TdadJobStage stage = 0; stage < N_STAGES; stage++) {
    g_autoptr (GPtrArray) jobs = by_stage[stage];

    if (jobs->len == 0)
      continue;
    set_text (&self->headings[stage]->title, dup_heading (stage, jobs->len));
    tdad_job_item_refresh (self->headings[stage]);
    g_ptr_array_add (rows, self->headings[stage]);
    g_ptr_array_extend (rows, stage == TDAD_JOB_STAGE_RUNNING ? self->running : jobs, NULL, NULL);
  }
  splice (self->model, rows);

  if (!self->is_shown || self->running->len == 0)
    g_clear_handle_id (&self->tick_source, g_source_remove);
  else if (!self->tick_source)
    self->tick_source = g_timeout_add (1000, tick, self);
  g_signal_emit (self, signals[UPDATED], 0);
}

static gpointer
read_record (const TdadBackgroundCall *call, GError **error)
{
  return tdad_run_record_read (call->project);
}

static void read_if_outdated (TdadJobList *self);

static void
on_record_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadJobList *self = owner;

  g_clear_pointer (&self->record, tdad_run_record_free);
  self->record = g_steal_pointer (&call->result);
  self->is_reading = FALSE;
  update (self);
  read_if_outdated (self);
}

static void
read_if_outdated (TdadJobList *self)
{
  if (!self->is_record_outdated || self->is_reading || !self->is_shown)
    return;
  self->is_record_outdated = FALSE;
  self->is_reading = TRUE;
  tdad_background_call_start (
      self,
      &(TdadBackgroundCall){ .work = read_record,
                             .done = on_record_read,
                             .free_result = (GDestroyNotify)tdad_run_record_free,
                             .project = tdad_navigator_get_status (self->navigator)->project });
}

static void
update_if_shown (TdadJobList *self)
{
  if (self->is_shown)
    update (self);
}

static void
reload (TdadJobList *self)
{
  self->is_record_outdated = TRUE;
  read_if_outdated (self);
  update_if_shown (self);
}

static void
on_navigated (TdadJobList *self, TdadChange change)
{
  if (change & TDAD_CHANGE_STATUS)
    reload (self);
}

void
tdad_job_list_set_shown (TdadJobList *self, gboolean is_shown)
{
  self->is_shown = is_shown;
  if (is_shown)
    reload (self);
  else
    g_clear_handle_id (&self->tick_source, g_source_remove);
}

GListModel *
tdad_job_list_get_model (TdadJobList *self)
{
  return G_LIST_MODEL (self->model);
}

GPtrArray *
tdad_job_list_get_running (TdadJobList *self)
{
  return self->running;
}

TdadJobItem *
tdad_job_list_find (TdadJobList *self, const char *key)
{
  return g_hash_table_lookup (self->jobs, key);
}

TdadJobItem *
tdad_job_list_get_run (TdadJobList *self)
{
  return self->run->stage != TDAD_JOB_STAGE_ABSENT ? self->run : NULL;
}

const TdadRunRecord *
tdad_job_list_get_record (TdadJobList *self)
{
  return self->record;
}

static void
tdad_job_list_finalize (GObject *object)
{
  TdadJobList *self = TDAD_JOB_LIST (object);

  g_clear_handle_id (&self->tick_source, g_source_remove);
  g_clear_pointer (&self->record, tdad_run_record_free);
  for (TdadJobStage stage = 0; stage < N_STAGES; stage++)
    g_object_unref (self->headings[stage]);
  g_object_unref (self->run);
  g_ptr_array_unref (self->running);
  g_hash_table_unref (self->jobs);
  g_object_unref (self->model);
  g_object_unref (self->control);
  g_object_unref (self->navigator);
  G_OBJECT_CLASS (tdad_job_list_parent_class)->finalize (object);
}

static void
tdad_job_list_class_init (TdadJobListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_job_list_finalize;
  signals[UPDATING] = g_signal_new ("updating", TDAD_TYPE_JOB_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
  signals[UPDATED] = g_signal_new ("updated", TDAD_TYPE_JOB_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void
tdad_job_list_init (TdadJobList *self)
{
  self->model = g_list_store_new (TDAD_TYPE_JOB_ITEM);
  self->jobs = g_hash_table_new (g_str_hash, g_str_equal);
  self->running = g_ptr_array_new_with_free_func (g_object_unref);
  self->run = tdad_job_item_new (TDAD_ROW_OF_RUN, NULL);
  for (TdadJobStage stage = 0; stage < N_STAGES; stage++)
    self->headings[stage] = tdad_job_item_new (TDAD_ROW_OF_HEADING, NULL);
}

TdadJobList *
tdad_job_list_new (TdadNavigator *navigator, TdadControl *control)
{
  TdadJobList *self = g_object_new (TDAD_TYPE_JOB_LIST, NULL);

  self->navigator = g_object_ref (navigator);
  self->control = g_object_ref (control);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "changed", G_CALLBACK (reload), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tdad_control_get_queue (control), "changed",
                           G_CALLBACK (update_if_shown), self, G_CONNECT_SWAPPED);
  /* Also while the view is hidden. A new agent may query its terminal at once, and only a terminal
   * widget answers. */
  g_signal_connect_object (tdad_control_get_feeds (control), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return self;
}
