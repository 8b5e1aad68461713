#include "status/tdad-live-status.h"
#include "process/tdad-run-lock.h"
#include "project/tdad-watcher.h"

/* Gathers the events of one edit. Later ones do not extend it, so a busy writer still shows. */
#define SETTLE_MS 40

/* An Auto-Pilot that is killed lets go of its lock without touching a file. */
#define AUTOPILOT_CHECK_MS 2000

struct _TdadLiveStatus {
  GObject parent_instance;
  char *root;
  TdadWatcher *watcher;
  GFileMonitor *lock_monitor; /* may be NULL */
  GCancellable *loading;      /* NULL between loads */
  gboolean changed_while_loading;
  guint settle_source;
  guint check_source;
};

G_DEFINE_FINAL_TYPE (TdadLiveStatus, tdad_live_status, G_TYPE_OBJECT)

static guint loaded_signal;

typedef struct {
  TdadStatus *status;
  GHashTable *folders;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  tdad_status_unref (reading->status);
  g_hash_table_unref (reading->folders);
  g_free (reading);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer root, GCancellable *cancel)
{
  Reading *reading = g_new0 (Reading, 1);

  reading->status = tdad_status_load (root);
  reading->folders
      = tdad_watcher_list_folders (reading->status->project, reading->status->source_folders);
  g_task_return_pointer (task, reading, reading_free);
}

static void
on_timeout (gpointer self)
{
  tdad_live_status_refresh (self);
}

void
tdad_live_status_queue_refresh (TdadLiveStatus *self)
{
  if (self->loading)
    self->changed_while_loading = TRUE;
  else if (!self->settle_source)
    self->settle_source = g_timeout_add_once (SETTLE_MS, on_timeout, self);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  Reading *reading = g_task_propagate_pointer (G_TASK (result), NULL);
  TdadLiveStatus *self = data;

  /* Cancelled: a newer load has taken over, or @self is gone. */
  if (!reading)
    return;
  g_clear_object (&self->loading);
  tdad_watcher_set_folders (self->watcher, reading->folders);
  if (self->changed_while_loading)
    tdad_live_status_queue_refresh (self);
  if (reading->status->autopilot_is_running)
    self->check_source = g_timeout_add_once (AUTOPILOT_CHECK_MS, on_timeout, self);
  g_signal_emit (self, loaded_signal, 0, reading->status);
  reading_free (reading);
}

static void
drop_pending_work (TdadLiveStatus *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_handle_id (&self->check_source, g_source_remove);
  self->changed_while_loading = FALSE;
}

void
tdad_live_status_refresh (TdadLiveStatus *self)
{
  g_autoptr (GTask) task = NULL;

  drop_pending_work (self);
  self->loading = g_cancellable_new ();
  task = g_task_new (NULL, self->loading, on_loaded, self);
  g_task_set_task_data (task, g_strdup (self->root), g_free);
  g_task_run_in_thread (task, load_in_thread);
}

static void
tdad_live_status_finalize (GObject *object)
{
  TdadLiveStatus *self = TDAD_LIVE_STATUS (object);

  drop_pending_work (self);
  g_object_unref (self->watcher);
  g_clear_object (&self->lock_monitor);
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
  g_signal_connect_object (self->watcher, "changed", G_CALLBACK (tdad_live_status_queue_refresh),
                           self, G_CONNECT_SWAPPED);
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
