#include "git/tdad-git-status.h"

#include "base/tdad-text.h"
#include "git/tdad-file-stamps.h"
#include "git/tdad-git-command.h"
#include "git/tdad-refs.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK_SIZE 65536

/* With more, git is asked about the whole checkout. */
#define MAX_NAMED_PATHS 50

typedef enum { SAME, DIFFERENT, IN_DOUBT } Likeness;

static TdadGitStatus *
take (const char *root, gboolean is_thorough, GError **error)
{
  g_autoptr (TdadGitStatus) self = g_new0 (TdadGitStatus, 1);

  if ((self->place = tdad_git_place_find (root, error)) == NULL
      || (self->index = tdad_index_file_load (self->place, NULL, error)) == NULL
      || (self->others = tdad_others_find (self->place, self->index, error)) == NULL)
    return NULL;
  tdad_index_file_seek_prefix (self->index, tdad_git_place_get_scope (self->place), &self->first,
                               &self->end);
  self->all_stamps = tdad_file_stamps_take (self->place, self->index, is_thorough);
  self->stamps = g_bytes_get_data (self->all_stamps, NULL);
  return g_steal_pointer (&self);
}

TdadGitStatus *
tdad_git_status_take (const char *root, GError **error)
{
  return take (root, FALSE, error);
}

TdadGitStatus *
tdad_git_status_take_thoroughly (const char *root, GError **error)
{
  return take (root, TRUE, error);
}

void
tdad_git_status_free (TdadGitStatus *self)
{
  g_clear_pointer (&self->others, tdad_others_free);
  g_clear_pointer (&self->index, tdad_index_file_unref);
  g_clear_pointer (&self->place, tdad_git_place_unref);
  g_clear_pointer (&self->all_stamps, g_bytes_unref);
  g_free (self);
}

static guint32
to_git_mode (guint32 mode)
{
  if (S_ISREG (mode))
    return mode & S_IXUSR ? 0100755 : 0100644;
  return S_ISDIR (mode) ? TDAD_MODE_SUBMODULE : mode & S_IFMT;
}

static gboolean
holds_object (const TdadGitStatus *self, const TdadIndexEntry *entry, const TdadStamp *stamp)
{
  g_autofree char *file = g_build_filename (self->place->top, entry->path, NULL);
  g_autoptr (GChecksum) hash = tdad_index_file_begin_hash (self->index, stamp->size);
  g_autofree char *target = S_ISLNK (stamp->mode) ? g_file_read_link (file, NULL) : NULL;
  int descriptor = target == NULL ? open (file, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
  guchar chunk[CHUNK_SIZE];

  if (target != NULL)
    g_checksum_update (hash, (const guchar *)target, -1);
  if (descriptor >= 0) {
    for (gssize length; (length = read (descriptor, chunk, sizeof chunk)) > 0;)
      g_checksum_update (hash, chunk, length);
    close (descriptor);
  }
  return tdad_index_entry_has_hash (entry, hash);
}

/* Filters, line endings and settings such as core.fileMode are left to git. */
static Likeness
compare_with_entry (const TdadGitStatus *self, guint position)
{
  const TdadIndexEntry *entry = tdad_index_file_get (self->index, position);
  const TdadStamp *stamp = &self->stamps[position];

  if (entry->flags & TDAD_INDEX_SKIPPED)
    return SAME;
  if (stamp->mode == 0 || entry->flags & (TDAD_INDEX_IN_CONFLICT | TDAD_INDEX_INTENDED))
    return DIFFERENT;
  if (entry->flags & TDAD_INDEX_ASSUMED_UNCHANGED)
    return SAME;
  if (entry->mode == TDAD_MODE_SUBMODULE)
    return IN_DOUBT;
  if (tdad_index_file_vouches_for (self->index, entry, stamp))
    return SAME;
  if (entry->mode != to_git_mode (stamp->mode))
    return IN_DOUBT;
  /* git sets the size to 0 where it does not know it. */
  if (entry->size != 0 && entry->size != (guint32)stamp->size)
    return DIFFERENT;
  return holds_object (self, entry, stamp) ? SAME : IN_DOUBT;
}

static gboolean
add_modified (const TdadGitStatus *self, GHashTable *paths, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  guint n_in_doubt = 0;

  g_strv_builder_add_many (builder, "--literal-pathspecs", "ls-files", "-z", "--modified", "--",
                           NULL);
  for (guint i = self->first; i < self->end && n_in_doubt <= MAX_NAMED_PATHS; i++) {
    const char *path = tdad_index_file_get (self->index, i)->path;
    Likeness likeness = compare_with_entry (self, i);

    if (likeness == DIFFERENT)
      g_hash_table_add (paths, g_strdup (path));
    if (likeness == IN_DOUBT && n_in_doubt++ < MAX_NAMED_PATHS)
      g_strv_builder_add (builder, path);
  }

  g_auto (GStrv) named = g_strv_builder_end (builder);
  return n_in_doubt == 0
         || tdad_git_list (self->place->top, paths,
                           n_in_doubt <= MAX_NAMED_PATHS ? (const char *const *)named
                                                         : WORDS ("ls-files", "-z", "--modified"),
                           error);
}

gboolean
tdad_index_matches (const TdadGitPlace *place, const TdadIndexFile *index, const char *commit)
{
  g_autofree char *tree
      = commit != NULL && index->tree != NULL ? tdad_refs_dup_tree (place, commit) : NULL;

  return tree != NULL && g_str_equal (tree, index->tree);
}

static gboolean
add_staged (const TdadGitStatus *self, GHashTable *paths, GError **error)
{
  g_autofree char *head = tdad_refs_resolve (self->place, "HEAD");

  return tdad_index_matches (self->place, self->index, head)
         || tdad_git_list (
             self->place->top, paths,
             WORDS ("diff", "-z", "--name-only", "--no-renames", "--no-relative", "--cached"),
             error);
}

GPtrArray *
tdad_git_status_list_changed (const TdadGitStatus *self, GError **error)
{
  g_autoptr (GHashTable) paths = tdad_text_set_new ();

  if (!add_modified (self, paths, error) || !add_staged (self, paths, error))
    return NULL;
  for (guint i = 0; i < self->others->untracked->len; i++) {
    const char *path = self->others->untracked->pdata[i];

    g_hash_table_add (paths, g_strndup (path, strlen (path) - g_str_has_suffix (path, "/")));
  }
  return tdad_git_place_list_relative (self->place, paths);
}

gboolean
tdad_git_status_matches (const TdadGitStatus *self, const char *commit)
{
  if (self->index->flags != 0 || self->others->has_displaced_folder
      || !tdad_index_matches (self->place, self->index, commit))
    return FALSE;
  for (guint i = self->first; i < self->end; i++) {
    guint32 mode = tdad_index_file_get (self->index, i)->mode;

    if (mode != to_git_mode (self->stamps[i].mode)
        || (mode != TDAD_MODE_SUBMODULE && compare_with_entry (self, i) != SAME))
      return FALSE;
  }
  return TRUE;
}

gboolean
tdad_git_status_has_disguised_file (const TdadGitStatus *self)
{
  for (guint i = self->first; i < self->end; i++) {
    const TdadIndexEntry *entry = tdad_index_file_get (self->index, i);
    const TdadStamp *stamp = &self->stamps[i];

    /* git compares whole seconds, and itself doubts the files of the second in which it wrote the
     * index. */
    if (S_ISREG (stamp->mode) && entry->changed != stamp->changed
        && entry->size == (guint32)stamp->size
        && entry->modified / TDAD_STAMP_SECOND == stamp->modified / TDAD_STAMP_SECOND
        && entry->modified / TDAD_STAMP_SECOND < self->index->written_at / TDAD_STAMP_SECOND
        && !holds_object (self, entry, stamp))
      return TRUE;
  }
  return FALSE;
}
