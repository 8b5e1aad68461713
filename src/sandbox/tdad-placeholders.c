#include "sandbox/tdad-placeholders.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* The paths of the placeholders of all runs, each with a null byte after it. Every agent's sandbox
 * holds a shared lock on it: to remove a placeholder would lift the mounts on it. */
#define LIST_FILE "placeholders"

struct TdadPlaceholders {
  char *list_path;
  int list;          /* -1 if it cannot be used */
  GHashTable *links; /* the target of each */
};

TdadPlaceholders *
tdad_placeholders_new (const char *cache)
{
  TdadPlaceholders *self = g_new0 (TdadPlaceholders, 1);

  self->list_path = g_build_filename (cache, LIST_FILE, NULL);
  self->list = g_open (self->list_path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  self->links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  while (self->list >= 0 && flock (self->list, LOCK_SH) != 0 && errno == EINTR)
    continue;
  return self;
}

static const char *
get_empty_text (const char *path)
{
  return g_str_has_suffix (path, ".json") ? "{}\n" : "";
}

gboolean
tdad_placeholders_make (TdadPlaceholders *self, const char *path, gboolean is_folder)
{
  const char *text = get_empty_text (path);

  /* The path is listed before it is made, so that a later run can remove it if TDAD is killed in
   * between. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) || write (self->list, path, strlen (path) + 1) < 0)
    return FALSE;
  if (is_folder)
    return g_mkdir (path, 0700) == 0;

  int file = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  gboolean is_written = file >= 0 && write (file, text, strlen (text)) >= 0;
  return file >= 0 && g_close (file, NULL) && is_written;
}

void
tdad_placeholders_watch_link (TdadPlaceholders *self, const char *path)
{
  char *target = g_file_read_link (path, NULL);

  if (target != NULL)
    g_hash_table_insert (self->links, g_strdup (path), target);
}

/* A link with a new target is left alone, because managers of dotfiles change targets. */
static void
restore_link (gpointer path, gpointer target, gpointer unused)
{
  g_autofree char *aside = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    return;
  for (guint i = 1; aside == NULL || g_file_test (aside, G_FILE_TEST_EXISTS); i++) {
    g_free (aside);
    aside = g_strdup_printf ("%s.undone-%u", (char *)path, i);
  }
  if ((g_rename (path, aside) != 0 && errno != ENOENT) || symlink (target, path) != 0)
    g_debug ("the link %s was not put back: %s", (char *)path, g_strerror (errno));
}

static void
remove_if_empty (const char *path)
{
  g_autofree char *text = NULL;

  if (g_rmdir (path) != 0 && !g_file_test (path, G_FILE_TEST_IS_SYMLINK)
      && g_file_get_contents (path, &text, NULL, NULL) && g_str_equal (text, get_empty_text (path)))
    g_unlink (path);
}

static void
remove_all (TdadPlaceholders *self)
{
  g_autofree char *paths = NULL;
  gsize size = 0;

  g_file_get_contents (self->list_path, &paths, &size, NULL);
  for (gsize at = 0; at < size; at += strlen (paths + at) + 1)
    remove_if_empty (paths + at);
  if (ftruncate (self->list, 0) != 0)
    g_debug ("%s: %s", self->list_path, g_strerror (errno));
}

void
tdad_placeholders_free (TdadPlaceholders *self)
{
  g_hash_table_foreach (self->links, restore_link, NULL);
  if (self->list >= 0) {
    flock (self->list, LOCK_UN);
    if (flock (self->list, LOCK_EX | LOCK_NB) == 0)
      remove_all (self);
    flock (self->list, LOCK_UN);
    close (self->list);
  }
  g_hash_table_unref (self->links);
  g_free (self->list_path);
  g_free (self);
}
