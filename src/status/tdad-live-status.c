#include "status/tdad-live-status.h"

#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-untracked.h"
#include "process/tdad-run-lock.h"
#include "project/tdad-app-spec.h"
#include "project/tdad-editor-settings.h"
#include "project/tdad-watcher.h"
#include "stack/tdad-file-role.h"

/* The wait for the file events of one edit. Later events do not extend the wait, so the status also
 * updates while a program keeps writing. */
#define SETTLE_MS 40

/* After this many loads without a second's pause, each load first waits REST_FACTOR times as long
 * as the last one took. Otherwise a program that keeps writing would cost a whole core. */
#define LOADS_IN_A_BURST 5
#define REST_FACTOR 4
#define MAX_REST_MS 2000

#define MAX_IGNORED 10000

/* An Auto-Pilot that is killed lets go of its lock without touching a file. */
#define AUTOPILOT_CHECK_MS 2000

struct _TdadLiveStatus {
  GObject parent_instance;
  char *root;
  TdadWatcher *watcher;
  GFileMonitor *lock_monitor; /* may be NULL */
  GCancellable *task;         /* a load, or a question to git; NULL between them */
  gboolean is_outdated;

  /* Sets of paths from the root. */
  GHashTable *named;    /* files that features name, and the folders above those */
  GHashTable *in_doubt; /* changed files; they cause a load unless git ignores them */
  GHashTable *ignored;  /* files that git has called ignored since the last load */
  gint64 ignored_until;

  guint n_in_burst;
  gint64 began_at; /* the last load */
  gint64 ended_at;
  guint settle_source;
  guint check_source;
};

G_DEFINE_FINAL_TYPE (TdadLiveStatus, tdad_live_status, G_TYPE_OBJECT)

static guint loaded_signal;

typedef struct {
  TdadStatus *status;
  GHashTable *folders;
  GHashTable *named;
} Reading;

typedef struct {
  char *root;
  GPtrArray *paths;
} Question;

static void schedule (TdadLiveStatus *self);

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  tdad_status_unref (reading->status);
  g_hash_table_unref (reading->folders);
  g_hash_table_unref (reading->named);
  g_free (reading);
}

static void
question_free (gpointer data)
{
  Question *question = data;

  g_free (question->root);
  g_ptr_array_unref (question->paths);
  g_free (question);
}

/* @path may be NULL. */
static void
add_with_parents (GHashTable *paths, const char *path)
{
  for (char *next = g_strdup (path); next != NULL;) {
    char *added = next;

    next = strchr (added, '/') != NULL ? tdad_path_dup_folder (added) : NULL;
    g_hash_table_add (paths, added);
  }
}

static GHashTable *
collect_named (const TdadProject *project)
{
  GHashTable *named = tdad_text_set_new ();

  add_with_parents (named, TDAD_EDITOR_SETTINGS_FILE);
  add_with_parents (named, "package.json");
  add_with_parents (named, TDAD_SPEC_FILE);
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    add_with_parents (named, node->stored_spec);
    add_with_parents (named, node->stored_test);
    add_with_parents (named, node->stored_action);
  }
  return named;
}

static void
load_in_thread (GTask *task, gpointer source, gpointer root, GCancellable *cancel)
{
  Reading *reading = g_new0 (Reading, 1);

  reading->status = tdad_status_load (root);
  reading->folders
      = tdad_watcher_list_folders (reading->status->project, reading->status->source_folders);
  reading->named = collect_named (reading->status->project);
  g_task_return_pointer (task, reading, reading_free);
}

static void
on_check_due (gpointer data)
{
  TdadLiveStatus *self = data;

  self->check_source = 0;
  tdad_live_status_refresh (self);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  Reading *reading = g_task_propagate_pointer (G_TASK (result), NULL);
  TdadLiveStatus *self = data;

  /* Cancelled: a newer load has taken over, or @self is gone. */
  if (!reading)
    return;
  g_clear_object (&self->task);
  self->ended_at = g_get_monotonic_time ();
  g_hash_table_unref (self->named);
  self->named = g_hash_table_ref (reading->named);
  tdad_watcher_set_folders (self->watcher, reading->folders);
  schedule (self);
  if (reading->status->autopilot_is_running)
    self->check_source = g_timeout_add_once (AUTOPILOT_CHECK_MS, on_check_due, self);
  g_signal_emit (self, loaded_signal, 0, reading->status);
  reading_free (reading);
}

static void
drop_pending_work (TdadLiveStatus *self)
{
  g_cancellable_cancel (self->task);
  g_clear_object (&self->task);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_handle_id (&self->check_source, g_source_remove);
  self->is_outdated = FALSE;
  g_hash_table_remove_all (self->in_doubt);
  g_hash_table_remove_all (self->ignored);
}

void
tdad_live_status_refresh (TdadLiveStatus *self)
{
  g_autoptr (GTask) task = NULL;

  drop_pending_work (self);
  self->began_at = g_get_monotonic_time ();
  self->task = g_cancellable_new ();
  task = g_task_new (NULL, self->task, on_loaded, self);
  g_task_set_task_data (task, g_strdup (self->root), g_free);
  g_task_run_in_thread (task, load_in_thread);
}

static void
ask_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  const Question *question = data;

  g_task_return_boolean (task, tdad_git_ignores_all (question->root, question->paths));
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  const Question *question = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) cancelled = NULL;
  gboolean are_ignored = g_task_propagate_boolean (G_TASK (result), &cancelled);
  TdadLiveStatus *self = data;

  if (cancelled)
    return;
  g_clear_object (&self->task);
  if (!are_ignored) {
    tdad_live_status_refresh (self);
    return;
  }
  if (g_hash_table_size (self->ignored) > MAX_IGNORED)
    g_hash_table_remove_all (self->ignored);
  for (guint i = 0; i < question->paths->len; i++) {
    g_hash_table_add (self->ignored, g_strdup (question->paths->pdata[i]));
    g_hash_table_remove (self->in_doubt, question->paths->pdata[i]);
  }
  schedule (self);
}

static void
ask_git (TdadLiveStatus *self)
{
  Question question = { g_strdup (self->root), tdad_text_set_list (self->in_doubt) };
  g_autoptr (GTask) task = NULL;

  self->task = g_cancellable_new ();
  task = g_task_new (NULL, self->task, on_answered, self);
  g_task_set_task_data (task, g_memdup2 (&question, sizeof question), question_free);
  g_task_run_in_thread (task, ask_in_thread);
}

static void
on_settled (gpointer data)
{
  TdadLiveStatus *self = data;

  self->settle_source = 0;
  if (self->is_outdated)
    tdad_live_status_refresh (self);
  else
    ask_git (self);
}

static void
schedule (TdadLiveStatus *self)
{
  if (self->task || self->settle_source
      || (!self->is_outdated && g_hash_table_size (self->in_doubt) == 0))
    return;

  gint64 rested_ms = (g_get_monotonic_time () - self->ended_at) / 1000;
  gint64 rest_ms = MIN (REST_FACTOR * (self->ended_at - self->began_at) / 1000, MAX_REST_MS);
  self->n_in_burst = rested_ms < 1000 ? self->n_in_burst + 1 : 0;
  self->settle_source = g_timeout_add_once (
      self->n_in_burst > LOADS_IN_A_BURST ? MAX (rest_ms - rested_ms, SETTLE_MS) : SETTLE_MS,
      on_settled, self);
}

void
tdad_live_status_queue_refresh (TdadLiveStatus *self)
{
  self->is_outdated = TRUE;
  schedule (self);
}

static void
on_file_changed (TdadLiveStatus *self, const char *file)
{
  const char *path = file && tdad_path_is_within (file, self->root) && file[strlen (self->root)]
                         ? file + strlen (self->root) + 1
                         : NULL;

  /* `git add -f` stops a file from being ignored without touching any file that we watch. So git's
   * answers expire. */
  if (g_get_monotonic_time () > self->ignored_until) {
    g_hash_table_remove_all (self->ignored);
    self->ignored_until = g_get_monotonic_time () + G_TIME_SPAN_MINUTE;
  }
  if (path && (g_hash_table_contains (self->ignored, path) || tdad_path_is_litter (path)))
    return;
  /* These are read even if git ignores them. */
  if (!path || tdad_path_is_within (path, TDAD_FOLDER) || g_hash_table_contains (self->named, path)
      || tdad_path_is_runner_config (path))
    self->is_outdated = TRUE;
  else
    g_hash_table_add (self->in_doubt, g_strdup (path));
  schedule (self);
}

static void
tdad_live_status_finalize (GObject *object)
{
  TdadLiveStatus *self = TDAD_LIVE_STATUS (object);

  drop_pending_work (self);
  g_object_unref (self->watcher);
  g_clear_object (&self->lock_monitor);
  g_hash_table_unref (self->named);
  g_hash_table_unref (self->in_doubt);
  g_hash_table_unref (self->ignored);
  g_free (self->root);
  G_OBJECT_CLASS (tdad_live_status_parent_class)->finalize (object);
}

static void
tdad_live_status_class_init (TdadLiveStatusClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_live_status_finalize;
  loaded_signal = g_signal_new ("loaded", TDAD_TYPE_LIVE_STATUS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
tdad_live_status_init (TdadLiveStatus *self)
{
  self->watcher = tdad_watcher_new ();
  self->named = tdad_text_set_new ();
  self->in_doubt = tdad_text_set_new ();
  self->ignored = tdad_text_set_new ();
  g_signal_connect_object (self->watcher, "changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
}

TdadLiveStatus *
tdad_live_status_new (const char *root)
{
  TdadLiveStatus *self = g_object_new (TDAD_TYPE_LIVE_STATUS, NULL);
  g_autofree char *lock_path = tdad_run_lock_dup_path (root, TDAD_RUN_LOCK);
  g_autoptr (GFile) lock = g_file_new_for_path (lock_path);

  self->root = g_strdup (root);
  /* A run writes to its lock when it begins and ends. */
  if (tdad_run_lock_make_folder (NULL))
    self->lock_monitor = g_file_monitor_file (lock, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->lock_monitor)
    g_signal_connect_object (self->lock_monitor, "changed",
                             G_CALLBACK (tdad_live_status_queue_refresh), self, G_CONNECT_SWAPPED);
  tdad_live_status_refresh (self);
  return self;
}
