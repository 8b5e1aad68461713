#include "git/tdad-others.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-folder-watch.h"
#include "git/tdad-ignore.h"
#include <dirent.h>
#include <sys/stat.h>

/* A new folder's content is put to git along with the folder, which saves a process for each level.
 * This limits the waste where the folder turns out to be ignored. */
#define MAX_ASKED_AHEAD 200

typedef struct {
  TdadStamp stamp;
  gboolean is_settled; /* any later change shows in the stamp */
  guint64 epoch;       /* of the folder in the watch, before it was read */
  gboolean has_rules;
  GPtrArray *names; /* as git sorts them: a folder's ends with a slash */
  GStringChunk *strings;
} Listing;

typedef struct {
  const TdadGitPlace *place;
  const TdadIndexFile *index;
  TdadIgnore *ignore;
  TdadFolderWatch *watch; /* may be NULL */
  GHashTable *earlier;    /* folder → Listing, of the last search */
  GHashTable *listings;
  GHashTable *folded; /* the tracked paths and folders in lower case; NULL where case matters */
  GPtrArray *undecided;
  TdadOthers *found;
} Search;

static void
free_listing (gpointer data)
{
  Listing *self = data;

  g_ptr_array_unref (self->names);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static void
add_name (Listing *self, DIR *folder, const struct dirent *entry)
{
  int type = entry->d_type != DT_UNKNOWN
                 ? entry->d_type
                 : (int)IFTODT (tdad_stamp_take_at (dirfd (folder), entry->d_name).mode);
  char name[sizeof entry->d_name + 1];

  /* git tracks no sockets, pipes or devices. */
  if ((type != DT_DIR && type != DT_REG && type != DT_LNK)
      || (entry->d_name[0] == '.'
          && g_strv_contains ((const char *[]){ ".", "..", ".git", NULL }, entry->d_name)))
    return;
  g_stpcpy (g_stpcpy (name, entry->d_name), type == DT_DIR ? "/" : "");
  g_ptr_array_add (self->names, g_string_chunk_insert (self->strings, name));
  self->has_rules |= g_str_equal (name, ".gitignore");
}

static Listing *
read_listing (const char *file)
{
  Listing *self = g_new0 (Listing, 1);
  gint64 now = tdad_stamp_get_time ();

  self->stamp = tdad_stamp_take (file);
  self->names = g_ptr_array_new ();
  self->strings = g_string_chunk_new (256);

  DIR *folder = opendir (file);
  if (folder == NULL)
    return self;
  self->is_settled = tdad_stamp_is_older (&self->stamp, now);
  for (const struct dirent *entry; (entry = readdir (folder)) != NULL;)
    add_name (self, folder, entry);
  closedir (folder);
  g_ptr_array_sort (self->names, tdad_text_compare);
  return self;
}

static gboolean
is_current (const Listing *self, const char *file, guint64 epoch)
{
  if (epoch != 0 && epoch == self->epoch)
    return TRUE;

  TdadStamp stamp = tdad_stamp_take (file);

  return self->is_settled && tdad_stamp_equal (&self->stamp, &stamp);
}

static const GPtrArray *
list_folder (Search *self, const char *folder)
{
  Listing *listing = g_hash_table_lookup (self->listings, folder);
  g_autofree char *file = g_strconcat (self->place->top, "/", folder, NULL);
  guint64 epoch = tdad_folder_watch_get_epoch (self->watch, folder);
  gpointer key = NULL;

  if (listing != NULL)
    return listing->names;
  if (self->earlier != NULL && (listing = g_hash_table_lookup (self->earlier, folder)) != NULL
      && is_current (listing, file, epoch))
    g_hash_table_steal_extended (self->earlier, folder, &key, NULL);
  else
    listing = read_listing (file);
  listing->epoch = epoch;
  g_hash_table_insert (self->listings, key != NULL ? key : g_strdup (folder), listing);
  if (listing->has_rules)
    tdad_ignore_add_rules (self->ignore, folder);
  return listing->names;
}

/* On a file system that ignores case, a name need not be spelled as in the index. git finds that
 * out in the same way. */
static GHashTable *
fold_if_case_is_ignored (const TdadGitPlace *place, const TdadIndexFile *index)
{
  if (!tdad_file_exists (place->top, ".GIT"))
    return NULL;

  GHashTable *folded = tdad_text_set_new ();
  for (guint i = 0; i < index->entries->len; i++) {
    char *path = g_ascii_strdown (tdad_index_file_get (index, i)->path, -1);

    for (const char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
      g_hash_table_add (folded, g_strndup (path, slash + 1 - path));
    g_hash_table_add (folded, path);
  }
  return folded;
}

static gboolean
is_tracked (const Search *self, const char *path)
{
  g_autofree char *folded = self->folded != NULL ? g_ascii_strdown (path, -1) : NULL;

  if (folded != NULL)
    return g_hash_table_contains (self->folded, folded);
  return g_str_has_suffix (path, "/") ? tdad_index_file_has_prefix (self->index, path)
                                      : tdad_index_file_find (self->index, path) != NULL;
}

/* Installed packages are never the project's own, even where nobody told git to ignore them. */
static gboolean
is_packages (const char *name)
{
  static const char *const names[] = { "node_modules/", "node_modules", ".venv/", "venv/", NULL };

  return g_strv_contains (names, name);
}

static gboolean
is_submodule (const Search *self, const char *folder)
{
  g_autofree char *path = g_strndup (folder, strlen (folder) - 1);
  const TdadIndexEntry *entry = tdad_index_file_find (self->index, path);

  return entry != NULL && entry->mode == TDAD_MODE_SUBMODULE;
}

static gboolean
is_repository (const Search *self, const char *folder)
{
  g_autofree char *mark = g_build_filename (self->place->top, folder, ".git", NULL);

  return tdad_file_exists (mark, "HEAD") || g_file_test (mark, G_FILE_TEST_IS_REGULAR);
}

/* Both the index and the names are sorted, so @position only moves forwards. */
static gboolean
is_next_in_index (const Search *self, const char *folder, const char *name, guint *position)
{
  gsize length = strlen (folder);

  for (; *position < self->index->entries->len; ++*position) {
    const char *path = tdad_index_file_get (self->index, *position)->path;
    int order = strncmp (path, folder, length) == 0 ? strcmp (path + length, name) : 1;

    if (order >= 0)
      return order == 0;
  }
  return FALSE;
}

/* Where a project tracks some of its packages, the untracked ones are still packages. */
static void
search_tracked (Search *self, const char *folder, gboolean is_in_packages)
{
  tdad_folder_watch_add (self->watch, folder);

  const GPtrArray *names = list_folder (self, folder);
  guint position = tdad_index_file_seek (self->index, folder);

  g_ptr_array_add (self->found->folders, g_strdup (folder));
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];

    if (is_next_in_index (self, folder, name, &position))
      continue;

    g_autofree char *path = g_strconcat (folder, name, NULL);
    g_autofree char *as_folder
        = g_str_has_suffix (path, "/") ? NULL : g_strconcat (path, "/", NULL);
    gboolean holds_packages = is_in_packages || is_packages (name);
    if (as_folder != NULL && is_tracked (self, as_folder))
      self->found->has_displaced_folder = TRUE;
    if (!is_tracked (self, path)) {
      if (as_folder != NULL || !is_submodule (self, path))
        g_ptr_array_add (holds_packages ? self->found->packages : self->undecided,
                         g_steal_pointer (&path));
    } else if (as_folder == NULL) {
      search_tracked (self, path, holds_packages);
    }
  }
}

/* @room is how many paths below an undecided folder may still be added. */
static void
add_questions (Search *self, GPtrArray *questions, const char *path, guint *room)
{
  TdadIgnoreAnswer answer = tdad_ignore_look_up (self->ignore, path);

  if (answer == TDAD_IGNORE_UNKNOWN)
    g_ptr_array_add (questions, g_strdup (path));
  if (answer == TDAD_IGNORE_YES || !g_str_has_suffix (path, "/") || is_repository (self, path)
      || (answer == TDAD_IGNORE_UNKNOWN && *room == 0))
    return;

  const GPtrArray *names = list_folder (self, path);
  if (answer == TDAD_IGNORE_UNKNOWN && names->len > *room)
    return;
  *room -= answer == TDAD_IGNORE_UNKNOWN ? names->len : 0;
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *child = g_strconcat (path, names->pdata[i], NULL);

    if (!is_packages (names->pdata[i]))
      add_questions (self, questions, child, room);
  }
}

/* Takes @path. */
static void
sort_in (Search *self, char *path)
{
  TdadIgnoreAnswer answer = tdad_ignore_look_up (self->ignore, path);

  if (answer != TDAD_IGNORE_NO) {
    g_ptr_array_add (answer == TDAD_IGNORE_YES ? self->found->ignored : self->undecided, path);
    return;
  }
  if (!g_str_has_suffix (path, "/") || is_repository (self, path)) {
    g_ptr_array_add (self->found->untracked, path);
    return;
  }

  const GPtrArray *names = list_folder (self, path);
  g_ptr_array_add (self->found->folders, path);
  for (guint i = 0; i < names->len; i++) {
    char *child = g_strconcat (path, names->pdata[i], NULL);

    if (is_packages (names->pdata[i]))
      g_ptr_array_add (self->found->packages, child);
    else
      sort_in (self, child);
  }
}

/* Each round decides at least one more level of folders. */
static gboolean
decide (Search *self, GError **error)
{
  while (self->undecided->len > 0) {
    g_autoptr (GPtrArray) paths = self->undecided;
    g_autoptr (GPtrArray) questions = g_ptr_array_new_with_free_func (g_free);

    self->undecided = g_ptr_array_new_with_free_func (g_free);
    for (guint i = 0; i < paths->len; i++)
      add_questions (self, questions, paths->pdata[i], &(guint){ MAX_ASKED_AHEAD });
    if (!tdad_ignore_ask (self->ignore, questions, error))
      return FALSE;
    for (guint i = 0; i < paths->len; i++)
      sort_in (self, g_steal_pointer (&paths->pdata[i]));
  }
  return TRUE;
}

TdadOthers *
tdad_others_find (TdadGitPlace *place, const TdadIndexFile *index, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&place->lock);
  g_autoptr (TdadOthers) found = g_new0 (TdadOthers, 1);
  g_autoptr (GHashTable) folded = fold_if_case_is_ignored (place, index);
  Search search = {
    .place = place,
    .index = index,
    .ignore = tdad_ignore_get (place),
    .watch = tdad_folder_watch_poll (place, index),
    .earlier = g_datalist_get_data (&place->memos, "listings"),
    .listings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_listing),
    .folded = folded,
    .undecided = g_ptr_array_new_with_free_func (g_free),
    .found = found,
  };

  found->untracked = g_ptr_array_new_with_free_func (g_free);
  found->ignored = g_ptr_array_new_with_free_func (g_free);
  found->packages = g_ptr_array_new_with_free_func (g_free);
  found->folders = g_ptr_array_new_with_free_func (g_free);
  search_tracked (&search, tdad_git_place_get_scope (place), FALSE);
  found->n_tracked_folders = found->folders->len;

  gboolean is_decided = decide (&search, error);
  g_ptr_array_unref (search.undecided);
  g_datalist_set_data_full (&place->memos, "listings", search.listings,
                            (GDestroyNotify)g_hash_table_unref);
  return is_decided ? g_steal_pointer (&found) : NULL;
}

TdadOthers *
tdad_others_find_around (const char *root, TdadGitPlace **place, GError **error)
{
  g_autoptr (TdadIndexFile) index = (*place = tdad_git_place_find (root, error)) != NULL
                                        ? tdad_index_file_load (*place, NULL, error)
                                        : NULL;

  return index != NULL ? tdad_others_find (*place, index, error) : NULL;
}

void
tdad_others_free (TdadOthers *self)
{
  g_ptr_array_unref (self->untracked);
  g_ptr_array_unref (self->ignored);
  g_ptr_array_unref (self->packages);
  g_ptr_array_unref (self->folders);
  g_free (self);
}
