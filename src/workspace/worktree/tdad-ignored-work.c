#include "workspace/worktree/tdad-ignored-work.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-copies.h"
#include "project/tdad-project.h"
#include "stack/tdad-file-role.h"
#include "workspace/worktree/tdad-local-files.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define FOLDER TDAD_STATE_FOLDER "/ignored"

/* Beside a job's folder. It has a line for each file, whether that was copied or not. */
#define LIST_ENDING ".txt"

#define MAX_WATCHED_PER_FOLDER 5000
#define MAX_FILES 200
#define MAX_MEGABYTES 20
#define MAX_JOBS 30

struct TdadIgnoredWork {
  char *worktree;
  GHashTable *stamps; /* path → when it last changed, and its size */
};

static GHashTable *
read_stamps (const char *worktree)
{
  GHashTable *stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) ignored = tdad_local_files_list_ignored (worktree, NULL);

  for (guint i = 0; ignored != NULL && i < ignored->len; i++) {
    g_autoptr (GPtrArray) files
        = tdad_local_files_is_build_output (ignored->pdata[i])
              ? NULL
              : tdad_local_files_expand (worktree, ignored->pdata[i], MAX_WATCHED_PER_FOLDER);

    for (guint j = 0; files != NULL && j < files->len; j++) {
      g_autofree char *file = g_build_filename (worktree, files->pdata[j], NULL);
      GStatBuf info;

      if (g_lstat (file, &info) == 0 && S_ISREG (info.st_mode))
        g_hash_table_insert (stamps, g_strdup (files->pdata[j]),
                             g_strdup_printf ("%ld.%ld %ld", (long)info.st_ctim.tv_sec,
                                              (long)info.st_ctim.tv_nsec, (long)info.st_size));
    }
  }
  return stamps;
}

TdadIgnoredWork *
tdad_ignored_work_watch (const char *worktree)
{
  TdadIgnoredWork *self = g_new (TdadIgnoredWork, 1);

  *self = (TdadIgnoredWork){ g_strdup (worktree), read_stamps (worktree) };
  return self;
}

void
tdad_ignored_work_free (TdadIgnoredWork *self)
{
  g_free (self->worktree);
  g_hash_table_unref (self->stamps);
  g_free (self);
}

GPtrArray *
tdad_ignored_work_list_written (const TdadIgnoredWork *self)
{
  g_autoptr (GHashTable) now = read_stamps (self->worktree);
  GPtrArray *paths = tdad_text_set_list (now);

  for (guint i = paths->len; i-- > 0;)
    if (g_strcmp0 (g_hash_table_lookup (self->stamps, paths->pdata[i]),
                   g_hash_table_lookup (now, paths->pdata[i]))
        == 0)
      g_ptr_array_remove_index (paths, i);
  return paths;
}

GPtrArray *
tdad_ignored_work_list_unlike (const char *worktree, const char *checkout)
{
  g_autoptr (GHashTable) now = read_stamps (worktree);
  GPtrArray *paths = tdad_text_set_list (now);

  for (guint i = paths->len; i-- > 0;) {
    g_autoptr (GBytes) ours = tdad_file_read (worktree, paths->pdata[i], NULL);
    g_autoptr (GBytes) users = tdad_file_read (checkout, paths->pdata[i], NULL);

    if (ours != NULL && users != NULL && g_bytes_equal (ours, users))
      g_ptr_array_remove_index (paths, i);
  }
  return paths;
}

static char *
dup_folder (const char *job)
{
  return g_strdup_printf (FOLDER "/%.8s", job);
}

static GHashTable *
read_names (const char *home, const char *folder)
{
  g_autofree char *list = g_strconcat (folder, LIST_ENDING, NULL);
  g_autofree char *text = tdad_file_read_text (home, list, NULL);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  GHashTable *names = tdad_text_set_new ();

  for (guint i = 0; lines[i] != NULL; i++)
    if (lines[i][0] != '\0')
      g_hash_table_add (names, g_strdup (lines[i]));
  return names;
}

static gsize
measure (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  GStatBuf info;

  return g_lstat (file, &info) == 0 ? (gsize)info.st_size : 0;
}

/* Deletes only logs, databases and files that equal the user's. Any other file may be the only copy
 * of an agent's work. */
static void
drop_spare_copies (const char *home, const char *top, const char *folder)
{
  g_autofree char *absolute = g_build_filename (home, folder, NULL);
  g_autoptr (GHashTable) names = read_names (home, folder);
  g_autoptr (GPtrArray) paths = tdad_text_set_list (names);

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *copy = tdad_copies_dup_path (paths->pdata[i]);
    g_autoptr (GBytes) kept = tdad_file_read (absolute, copy, NULL);
    g_autoptr (GBytes) users = kept != NULL ? tdad_file_read (top, paths->pdata[i], NULL) : NULL;

    if (tdad_path_is_junk (paths->pdata[i]) || (users != NULL && g_bytes_equal (kept, users)))
      tdad_file_remove_tree (absolute, copy);
  }

  g_autoptr (GPtrArray) left = tdad_local_files_expand (absolute, "", 1);
  if (left->len == 0)
    tdad_file_remove_tree (home, folder);
}

static void
prune_oldest_jobs (const char *home)
{
  g_autofree char *found = tdad_git_dup_top (home, NULL);
  g_autofree char *folder = g_build_filename (home, FOLDER, NULL);
  g_autoptr (GPtrArray) lists = tdad_file_list (home, FOLDER);

  for (guint i = lists->len; i-- > 0;)
    if (!g_str_has_suffix (lists->pdata[i], LIST_ENDING))
      g_ptr_array_remove_index (lists, i);
  g_ptr_array_sort_with_data (lists, tdad_file_compare_newest_first, folder);
  for (guint i = MAX_JOBS; i < lists->len; i++) {
    g_autofree char *job
        = g_strndup (lists->pdata[i], strlen (lists->pdata[i]) - strlen (LIST_ENDING));
    g_autofree char *own = dup_folder (job);

    drop_spare_copies (home, found != NULL ? found : home, own);
    tdad_file_remove_tree (folder, lists->pdata[i]);
  }
}

gboolean
tdad_ignored_work_keep (const char *home, const char *job, const char *worktree, GPtrArray *paths,
                        GError **error)
{
  if (paths->len == 0)
    return TRUE;

  g_autofree char *folder = dup_folder (job);
  g_autofree char *absolute = g_build_filename (home, folder, NULL);
  g_autoptr (GHashTable) names = read_names (home, folder);
  g_autoptr (GPtrArray) earlier = tdad_local_files_expand (absolute, "", MAX_FILES);
  guint count = earlier->len;
  gsize total = 0;

  for (guint i = 0; i < earlier->len; i++)
    total += measure (absolute, earlier->pdata[i]);
  /* The files may hold secrets. */
  if (!tdad_file_make_folder (home, folder, error))
    return FALSE;
  g_chmod (absolute, 0700);
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autofree char *copy = tdad_copies_dup_path (path);
    gboolean is_new = !tdad_file_exists (absolute, copy);
    gsize larger = total - MIN (total, measure (absolute, copy)) + measure (worktree, path);
    gboolean fits = count + is_new <= MAX_FILES && larger <= (gsize)MAX_MEGABYTES * 1024 * 1024;
    g_autoptr (GBytes) content = fits ? tdad_file_read (worktree, path, NULL) : NULL;

    g_hash_table_add (names, tdad_text_to_line (path, G_MAXINT));
    if (content != NULL && tdad_file_write (absolute, copy, content, NULL)) {
      count += is_new;
      total = larger;
    }
  }

  g_autoptr (GPtrArray) sorted = tdad_text_set_list (names);
  g_autofree char *text = g_strjoinv ("\n", (char **)sorted->pdata);
  g_autofree char *list = g_strconcat (folder, LIST_ENDING, NULL);
  if (!tdad_file_write_text (home, list, text, error))
    return FALSE;
  prune_oldest_jobs (home);
  return TRUE;
}

char *
tdad_ignored_work_describe (const char *home, const char *job)
{
  g_autofree char *folder = dup_folder (job);
  g_autofree char *absolute = g_build_filename (home, folder, NULL);
  g_autoptr (GHashTable) names = read_names (home, folder);
  g_autoptr (GPtrArray) all = tdad_text_set_list (names);
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();

  if (all->len == 0)
    return NULL;
  for (guint i = 0; i < all->len; i++) {
    g_autofree char *copy = tdad_copies_dup_path (all->pdata[i]);

    if (!tdad_file_exists (absolute, copy))
      g_ptr_array_add (missing, all->pdata[i]);
  }

  g_autofree char *all_list = tdad_text_list (all);
  g_autofree char *missing_list = tdad_text_list (missing);
  if (missing->len > 0)
    return g_strdup_printf (
        _("the agent wrote files that git ignores, so they are not committed: %s (copies are in "
          "%s; these were too large or too many to copy: %s)"),
        all_list, folder, missing_list);
  return g_strdup_printf (_("the agent wrote files that git ignores, so they are not committed: "
                            "%s (copies are in %s)"),
                          all_list, folder);
}
