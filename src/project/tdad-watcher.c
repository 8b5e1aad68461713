#include "project/tdad-watcher.h"

#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include <glib-unix.h>
#include <sys/inotify.h>
#include <unistd.h>

/* A large project has thousands of folders; adding them in batches lets frames through. */
#define BATCH_SIZE 200

/* After reading events, so that a busy writer does not wake us for each line. */
#define PAUSE_MS 40

#define EVENTS                                                                                     \
  (IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF         \
   | IN_ONLYDIR | IN_MASK_CREATE)

/* This uses inotify directly. Each GFileMonitor is a source of its own, and thousands of those slow
 * down every turn of the main loop. */
struct _TdadWatcher {
  GObject parent_instance;
  int queue;           /* inotify's; -1 where the system gave none */
  GHashTable *numbers; /* folder → the number of its watch, or -1 where the system gave none */
  GHashTable *folders; /* the other way round */
  GPtrArray *waiting;  /* paths that are still to be watched */
  guint batch_source;
  guint queue_source; /* waits for events, or for the end of a pause */
};

G_DEFINE_FINAL_TYPE (TdadWatcher, tdad_watcher, G_TYPE_OBJECT)

static guint changed_signal;

/* Missing folders are left out. Their parents see them appear. */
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

/* The source folders exist and include their parents, so neither needs a check. .tdad/ is left out,
 * since most writes to it change nothing that is shown. */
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
stop_watching (TdadWatcher *self, gpointer number)
{
  if (g_hash_table_remove (self->folders, number))
    inotify_rm_watch (self->queue, GPOINTER_TO_INT (number));
}

/* Folders of the same names may take their place, and need watches of their own. */
static void
forget_within (TdadWatcher *self, const char *folder)
{
  GHashTableIter iter;
  gpointer path, number;

  for (g_hash_table_iter_init (&iter, self->numbers);
       g_hash_table_iter_next (&iter, &path, &number);)
    if (tdad_path_is_within (path, folder)) {
      stop_watching (self, number);
      g_hash_table_iter_remove (&iter);
    }
}

/* Returns FALSE if events were lost. */
static gboolean
take_event (TdadWatcher *self, const struct inotify_event *event, GHashTable *changed)
{
  const char *folder = g_hash_table_lookup (self->folders, GINT_TO_POINTER (event->wd));

  if (!folder)
    return !(event->mask & IN_Q_OVERFLOW);

  char *path = g_build_filename (folder, event->len > 0 ? event->name : NULL, NULL);
  gpointer number = NULL;
  if (event->mask & IN_MOVE_SELF) {
    forget_within (self, path);
  } else if (event->mask & (IN_IGNORED | IN_DELETE | IN_MOVED_TO)
             && g_hash_table_lookup_extended (self->numbers, path, NULL, &number)) {
    stop_watching (self, number);
    g_hash_table_remove (self->numbers, path);
  }
  g_hash_table_add (changed, path);
  return TRUE;
}

static void wait_for_events (gpointer data);

static gboolean
on_events (int queue, GIOCondition condition, gpointer data)
{
  g_autoptr (TdadWatcher) self = g_object_ref (data);
  g_autoptr (GHashTable) changed = tdad_text_set_new ();
  _Alignas (struct inotify_event) char buffer[65536];
  gssize size = read (queue, buffer, sizeof buffer);
  gboolean is_complete = TRUE;
  GHashTableIter iter;
  gpointer path;

  for (const char *next = buffer; next < buffer + MAX (size, 0);) {
    const struct inotify_event *event = (const struct inotify_event *)next;

    is_complete &= take_event (self, event, changed);
    next += sizeof *event + event->len;
  }
  self->queue_source = g_timeout_add_once (PAUSE_MS, wait_for_events, self);
  if (!is_complete) {
    forget_within (self, "");
    g_signal_emit (self, changed_signal, 0, NULL);
  }
  for (g_hash_table_iter_init (&iter, changed); g_hash_table_iter_next (&iter, &path, NULL);)
    g_signal_emit (self, changed_signal, 0, path);
  return G_SOURCE_REMOVE;
}

static void
wait_for_events (gpointer data)
{
  TdadWatcher *self = data;

  self->queue_source = g_unix_fd_add (self->queue, G_IO_IN, on_events, self);
}

static gboolean
watch_batch (gpointer data)
{
  TdadWatcher *self = data;

  for (guint i = 0; i < BATCH_SIZE && self->waiting->len > 0; i++) {
    char *path = g_ptr_array_steal_index (self->waiting, self->waiting->len - 1);
    int number = inotify_add_watch (self->queue, path, EVENTS);

    g_hash_table_replace (self->numbers, path, GINT_TO_POINTER (number));
    if (number >= 0)
      g_hash_table_insert (self->folders, GINT_TO_POINTER (number), path);
  }
  if (self->waiting->len > 0)
    return G_SOURCE_CONTINUE;
  self->batch_source = 0;
  g_signal_emit (self, changed_signal, 0, NULL);
  return G_SOURCE_REMOVE;
}

void
tdad_watcher_set_folders (TdadWatcher *self, GHashTable *folders)
{
  GHashTableIter iter;
  gpointer path, number;

  for (g_hash_table_iter_init (&iter, self->numbers);
       g_hash_table_iter_next (&iter, &path, &number);)
    if (!g_hash_table_contains (folders, path)) {
      stop_watching (self, number);
      g_hash_table_iter_remove (&iter);
    }
  g_ptr_array_set_size (self->waiting, 0);
  g_hash_table_iter_init (&iter, folders);
  while (g_hash_table_iter_next (&iter, &path, NULL))
    if (!g_hash_table_contains (self->numbers, path))
      g_ptr_array_add (self->waiting, g_strdup (path));
  if (self->waiting->len > 0 && !self->batch_source)
    self->batch_source = g_idle_add (watch_batch, self);
}

static void
tdad_watcher_finalize (GObject *object)
{
  TdadWatcher *self = TDAD_WATCHER (object);

  g_clear_handle_id (&self->batch_source, g_source_remove);
  g_clear_handle_id (&self->queue_source, g_source_remove);
  if (self->queue >= 0)
    close (self->queue);
  g_hash_table_unref (self->folders);
  g_hash_table_unref (self->numbers);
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
  self->queue = inotify_init1 (IN_NONBLOCK | IN_CLOEXEC);
  if (self->queue >= 0)
    wait_for_events (self);
  self->numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->folders = g_hash_table_new (NULL, NULL);
  self->waiting = g_ptr_array_new_with_free_func (g_free);
}

TdadWatcher *
tdad_watcher_new (void)
{
  return g_object_new (TDAD_TYPE_WATCHER, NULL);
}
