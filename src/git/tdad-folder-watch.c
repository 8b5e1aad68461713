#include "git/tdad-folder-watch.h"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

/* Fewer are stamped in a few milliseconds. */
#define LEAST_FILES 2000

/* The user's editors need watches too. */
#define SHARE_OF_LIMIT 4
#define LIMIT_FILE "/proc/sys/fs/inotify/max_user_watches"

#define EVENTS                                                                                     \
  (IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF         \
   | IN_ONLYDIR | IN_DONT_FOLLOW | IN_MASK_CREATE)

#define ZFS_MAGIC 0x2fc12fc1

typedef struct {
  char *path;
  guint64 epoch;
} Folder;

struct TdadFolderWatch {
  const char *top;
  int queue;
  guint64 last_epoch;
  GHashTable *by_number; /* the kernel's number → Folder */
  GHashTable *by_path;
};

static int room; /* how many more folders this process may watch */
static gsize is_enabled;

void
tdad_folder_watch_enable (void)
{
  g_autofree char *limit = NULL;

  if (!g_once_init_enter (&is_enabled))
    return;
  if (g_file_get_contents (LIMIT_FILE, &limit, NULL, NULL))
    g_atomic_int_set (&room, (int)(g_ascii_strtoll (limit, NULL, 10) / SHARE_OF_LIMIT));
  g_once_init_leave (&is_enabled, TRUE);
}

static void
free_folder (gpointer data)
{
  g_atomic_int_inc (&room);
  g_free (((Folder *)data)->path);
  g_free (data);
}

static void
forget_all (TdadFolderWatch *self)
{
  g_hash_table_remove_all (self->by_path);
  g_hash_table_remove_all (self->by_number);
  if (self->queue >= 0)
    close (self->queue);
  self->queue = -1;
}

static void
free_watch (gpointer data)
{
  TdadFolderWatch *self = data;

  forget_all (self);
  g_hash_table_unref (self->by_path);
  g_hash_table_unref (self->by_number);
  g_free (self);
}

/* Returns FALSE if it may concern the folders below too, or if events were lost. */
static gboolean
take_event (TdadFolderWatch *self, const struct inotify_event *event)
{
  Folder *folder = g_hash_table_lookup (self->by_number, GINT_TO_POINTER (event->wd));

  if (folder != NULL && event->mask & IN_IGNORED) {
    g_hash_table_remove (self->by_path, folder->path);
    g_hash_table_remove (self->by_number, GINT_TO_POINTER (event->wd));
    return TRUE;
  }
  if (folder != NULL)
    folder->epoch = ++self->last_epoch;
  /* The kernel reports a folder's end only once no process has it open, but its parent knows. */
  if (folder != NULL && event->len > 0 && event->mask & IN_ISDIR
      && event->mask & (IN_DELETE | IN_MOVED_TO)) {
    g_autofree char *child = g_strconcat (folder->path, event->name, "/", NULL);

    return !g_hash_table_contains (self->by_path, child);
  }
  return event->len > 0;
}

static gboolean
take_events (TdadFolderWatch *self)
{
  _Alignas (struct inotify_event) char buffer[16384];

  for (gssize size; (size = read (self->queue, buffer, sizeof buffer)) > 0;) {
    for (const char *next = buffer; next < buffer + size;) {
      const struct inotify_event *event = (const struct inotify_event *)next;

      if (!take_event (self, event))
        return FALSE;
      next += sizeof *event + event->len;
    }
  }
  return TRUE;
}

TdadFolderWatch *
tdad_folder_watch_poll (TdadGitPlace *place, const TdadIndexFile *index)
{
  TdadFolderWatch *self = g_datalist_get_data (&place->memos, "watch");

  if (self == NULL && (index->entries->len < LEAST_FILES || g_atomic_int_get (&room) <= 0))
    return NULL;
  if (self == NULL) {
    self = g_new (TdadFolderWatch, 1);
    *self = (TdadFolderWatch){ place->top, -1, 0,
                               g_hash_table_new_full (NULL, NULL, NULL, free_folder),
                               g_hash_table_new (g_str_hash, g_str_equal) };
    g_datalist_set_data_full (&place->memos, "watch", self, free_watch);
  }
  if (self->queue >= 0 && !take_events (self))
    forget_all (self);
  if (self->queue < 0)
    self->queue = inotify_init1 (IN_NONBLOCK | IN_CLOEXEC);
  return self;
}

/* Elsewhere, another machine may write without any event. */
static gboolean
is_local (const char *file)
{
  static const guint32 types[]
      = { EXT4_SUPER_MAGIC, BTRFS_SUPER_MAGIC,     XFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
          TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC, ZFS_MAGIC };
  struct statfs info;

  if (statfs (file, &info) != 0)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if ((guint32)info.f_type == types[i])
      return TRUE;
  return FALSE;
}

void
tdad_folder_watch_add (TdadFolderWatch *self, const char *folder)
{
  if (self == NULL || self->queue < 0 || g_hash_table_contains (self->by_path, folder)
      || g_atomic_int_get (&room) <= 0)
    return;

  g_autofree char *file = g_canonicalize_filename (folder, self->top);
  int number = is_local (file) ? inotify_add_watch (self->queue, file, EVENTS) : -1;
  if (number < 0)
    return;

  Folder *added = g_new (Folder, 1);
  *added = (Folder){ g_strdup (folder), ++self->last_epoch };
  g_atomic_int_add (&room, -1);
  g_hash_table_insert (self->by_number, GINT_TO_POINTER (number), added);
  g_hash_table_insert (self->by_path, added->path, added);
}

guint64
tdad_folder_watch_get_epoch (const TdadFolderWatch *self, const char *folder)
{
  const Folder *found = self != NULL ? g_hash_table_lookup (self->by_path, folder) : NULL;

  return found != NULL ? found->epoch : 0;
}
