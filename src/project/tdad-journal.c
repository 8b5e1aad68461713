#include "project/tdad-journal.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "project/tdad-project.h"
#include "project/tdad-trash.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

typedef enum { WROTE, MOVED, TRASHED, RESTORED } Deed;

typedef struct {
  Deed deed;
  char *path;
  GBytes *before; /* what was overwritten; NULL if there was no file */
  char *after;    /* a hash of what was written; NULL if the file was deleted */
  char *origin;   /* where it was moved from */
  TdadTrashed *trashed;
} Entry;

struct TdadJournal {
  char *root;
  GArray *entries;
};

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  g_free (entry->path);
  g_clear_pointer (&entry->before, g_bytes_unref);
  g_free (entry->after);
  g_free (entry->origin);
  g_clear_pointer (&entry->trashed, tdad_trashed_free);
}

TdadJournal *
tdad_journal_new (const char *root)
{
  TdadJournal *self = g_new0 (TdadJournal, 1);

  self->root = g_strdup (root);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, clear_entry);
  return self;
}

void
tdad_journal_free (TdadJournal *self)
{
  g_array_unref (self->entries);
  g_free (self->root);
  g_free (self);
}

gboolean
tdad_journal_is_empty (const TdadJournal *self)
{
  return self->entries->len == 0;
}

static gboolean
record (TdadJournal *self, const char *path, Entry entry)
{
  entry.path = g_strdup (path);
  g_array_append_val (self->entries, entry);
  return TRUE;
}

/* An empty folder would keep its name from the next feature that wants it. */
static void
prune_above (TdadJournal *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *file = g_build_filename (self->root, folder, NULL);

  if (g_str_has_prefix (folder, TDAD_WORKFLOWS_FOLDER "/") && g_rmdir (file) == 0)
    prune_above (self, folder);
}

static char *
dup_hash (GBytes *content)
{
  return content != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, content) : NULL;
}

static gboolean
put (TdadJournal *self, const char *path, GBytes *content, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) before = tdad_file_read (self->root, path, &cause);
  g_autoptr (GFile) file = g_file_new_build_filename (self->root, path, NULL);

  if (before == NULL && !tdad_file_is_missing (cause)) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  if (before == NULL ? content == NULL : content != NULL && g_bytes_equal (before, content))
    return TRUE;
  if (content != NULL ? !tdad_file_write (self->root, path, content, error)
                      : !g_file_delete (file, NULL, error))
    return FALSE;
  if (content == NULL)
    prune_above (self, path);
  return record (
      self, path,
      (Entry){ .deed = WROTE, .before = g_steal_pointer (&before), .after = dup_hash (content) });
}

gboolean
tdad_journal_write (TdadJournal *self, const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) content = text != NULL ? g_bytes_new_static (text, strlen (text)) : NULL;

  return put (self, path, content, error);
}

static gboolean
check_free (TdadJournal *self, const char *path, GError **error)
{
  return !tdad_file_exists (self->root, path)
         || tdad_fail_cannot_run (error, _("%s is in the way"), path);
}

gboolean
tdad_journal_move (TdadJournal *self, const char *from, const char *to, GError **error)
{
  g_autoptr (GFile) source = g_file_new_build_filename (self->root, from, NULL);
  g_autoptr (GFile) place = g_file_new_build_filename (self->root, to, NULL);
  g_autofree char *above = g_path_get_dirname (to);

  if (!check_free (self, to, error) || !tdad_file_check_inside (self->root, from, error)
      || !tdad_file_make_folder (self->root, above, error)
      || !g_file_move (source, place, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error))
    return FALSE;
  prune_above (self, from);
  return record (self, to, (Entry){ .deed = MOVED, .origin = g_strdup (from) });
}

gboolean
tdad_journal_trash (TdadJournal *self, const char *path, const char **kept_in, GError **error)
{
  TdadTrashed *trashed = tdad_trash_move (self->root, path, error);

  if (trashed == NULL)
    return FALSE;
  if (kept_in != NULL)
    *kept_in = trashed->kept_in;
  return record (self, path, (Entry){ .deed = TRASHED, .trashed = trashed });
}

static gboolean
revert_write (TdadJournal *self, const Entry *entry, GError **error)
{
  g_autoptr (GBytes) current = tdad_file_read (self->root, entry->path, NULL);
  g_autofree char *hash = dup_hash (current);

  if (g_strcmp0 (hash, entry->after) != 0)
    return tdad_fail_cannot_run (error, _("%s has been changed since, and that would be lost"),
                                 entry->path);
  return put (self, entry->path, entry->before, error);
}

static gboolean
revert_entry (TdadJournal *self, const Entry *entry, GError **error)
{
  switch (entry->deed) {
  case WROTE:
    return revert_write (self, entry, error);
  case MOVED:
    return tdad_journal_move (self, entry->path, entry->origin, error);
  case TRASHED:
    return check_free (self, entry->path, error)
           && tdad_trash_restore (entry->trashed, self->root, entry->path, error)
           && record (self, entry->path, (Entry){ .deed = RESTORED });
  default:
    return tdad_journal_trash (self, entry->path, NULL, error);
  }
}

gboolean
tdad_journal_revert (TdadJournal *self, const TdadJournal *earlier, GError **error)
{
  for (guint i = earlier->entries->len; i-- > 0;)
    if (!revert_entry (self, &g_array_index (earlier->entries, Entry, i), error))
      return FALSE;
  return TRUE;
}

void
tdad_journal_roll_back (TdadJournal *self)
{
  g_autoptr (TdadJournal) scratch = tdad_journal_new (self->root);

  for (guint i = self->entries->len; i-- > 0;)
    revert_entry (scratch, &g_array_index (self->entries, Entry, i), NULL);
  g_array_set_size (self->entries, 0);
}
