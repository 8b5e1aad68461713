#include "project/tdad-watcher.h"

#include "base/tdad-path.h"
#include "base/tdad-text.h"

/* A large project has thousands of folders; adding them in batches lets frames through. */
#define BATCH_SIZE 200

/* GIO's default holds back a file's second change for most of a second. */
#define RATE_LIMIT_MS 50

struct _TdadWatcher {
  GObject parent_instance;
  GHashTable *monitors; /* path → GFileMonitor, or NULL where the system gave none */
  GPtrArray *waiting;   /* paths that are still to be watched */
  guint batch_source;
};

G_DEFINE_FINAL_TYPE (TdadWatcher, tdad_watcher, G_TYPE_OBJECT)

static guint changed_signal;

/* Missing folders are left out because GIO would poll for them. Their parents see them appear. */
static void
add_with_parents (GHashTable *folders, const char *root, const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, root);

  while (g_str_has_prefix (folder, root) && !g_hash_table_contains (folders, folder)) {
    char *parent = g_path_get_dirname (folder);

    if (g_file_test (folder, G_FILE_TEST_IS_DIR))
      g_hash_table_add (folders, g_strdup (folder));
    g_free (folder);
    folder = parent;
  }
}

static void
add_folder_of (GHashTable *folders, const char *root, const char *file)
{
  g_autofree char *folder = file ? g_path_get_dirname (file) : NULL;

  if (folder)
    add_with_parents (folders, root, folder);
}

/* They exist, and their parents are among them. Of .tdad/, much is written that shows nowhere. */
static void
add_source_folders (GHashTable *folders, const char *root, GPtrArray *source_folders)
{
  for (guint i = 0; i < source_folders->len; i++) {
    const char *path = source_folders->pdata[i];

    if (!tdad_path_is_within (path, TDAD_FOLDER) && !tdad_path_is_within (path, ".."))
      g_hash_table_add (folders, g_canonicalize_filename (path, root));
  }
}

GHashTable *
tdad_watcher_list_folders (const TdadProject *project, GPtrArray *source_folders)
{
  GHashTable *folders = tdad_text_set_new ();

  add_with_parents (folders, project->root, TDAD_WORKFLOWS_FOLDER);
  add_with_parents (folders, project->root, TDAD_STATE_FOLDER);
  add_with_parents (folders, project->root, TDAD_FOLDER "/prompts");
  add_with_parents (folders, project->root, ".vscode");
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->dir)
      add_with_parents (folders, project->root, node->dir);
    add_folder_of (folders, project->root, node->workflow_file);
    add_folder_of (folders, project->root, node->stored_spec);
    add_folder_of (folders, project->root, node->stored_test);
    add_folder_of (folders, project->root, node->stored_action);
  }
  add_source_folders (folders, project->root, source_folders);
  return folders;
}

static void
on_event (TdadWatcher *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  const char *path = g_file_peek_path (file);

  /* A folder of the same name may take its place, and needs a monitor of its own. */
  if (event == G_FILE_MONITOR_EVENT_DELETED)
    g_hash_table_remove (self->monitors, path);
  g_signal_emit (self, changed_signal, 0, path);
}

static GFileMonitor *
start_monitor (TdadWatcher *self, const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor) {
    g_file_monitor_set_rate_limit (monitor, RATE_LIMIT_MS);
    g_signal_connect_object (monitor, "changed", G_CALLBACK (on_event), self, G_CONNECT_SWAPPED);
  }
  return monitor;
}

static void
stop_monitor (gpointer monitor)
{
  if (monitor) {
    g_file_monitor_cancel (monitor);
    g_object_unref (monitor);
  }
}

static gboolean
watch_batch (gpointer data)
{
  TdadWatcher *self = data;

  for (guint i = 0; i < BATCH_SIZE && self->waiting->len > 0; i++) {
    char *path = g_ptr_array_steal_index (self->waiting, self->waiting->len - 1);

    g_hash_table_replace (self->monitors, path, start_monitor (self, path));
  }
  if (self->waiting->len > 0)
    return G_SOURCE_CONTINUE;
  self->batch_source = 0;
  g_signal_emit (self, changed_signal, 0, NULL);
  return G_SOURCE_REMOVE;
}

static gboolean
is_unwanted (gpointer path, gpointer monitor, gpointer folders)
{
  return !g_hash_table_contains (folders, path);
}

void
tdad_watcher_set_folders (TdadWatcher *self, GHashTable *folders)
{
  GHashTableIter iter;
  gpointer path;

  g_hash_table_foreach_remove (self->monitors, is_unwanted, folders);
  g_ptr_array_set_size (self->waiting, 0);
  g_hash_table_iter_init (&iter, folders);
  while (g_hash_table_iter_next (&iter, &path, NULL))
    if (!g_hash_table_contains (self->monitors, path))
      g_ptr_array_add (self->waiting, g_strdup (path));
  if (self->waiting->len > 0 && !self->batch_source)
    self->batch_source = g_idle_add (watch_batch, self);
}

static void
tdad_watcher_finalize (GObject *object)
{
  TdadWatcher *self = TDAD_WATCHER (object);

  g_clear_handle_id (&self->batch_source, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_ptr_array_unref (self->waiting);
  G_OBJECT_CLASS (tdad_watcher_parent_class)->finalize (object);
}

static void
tdad_watcher_class_init (TdadWatcherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_watcher_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tdad_watcher_init (TdadWatcher *self)
{
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, stop_monitor);
  self->waiting = g_ptr_array_new_with_free_func (g_free);
}

TdadWatcher *
tdad_watcher_new (void)
{
  return g_object_new (TDAD_TYPE_WATCHER, NULL);
}
