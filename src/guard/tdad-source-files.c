#include "guard/tdad-source-files.h"

#include "base/tdad-file.h"
#include "base/tdad-path.h"
#include "base/tdad-stamp.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-untracked.h"
#include "stack/tdad-file-role.h"

/* An agent may be started in a home folder. */
#define MAX_FILES_WITHOUT_GIT 50000

static void
walk (const char *root, const char *folder, GHashTable *paths)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);

  for (guint i = 0; i < names->len && g_hash_table_size (paths) < MAX_FILES_WITHOUT_GIT; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *file = g_build_filename (root, path, NULL);

    if (!g_file_test (file, G_FILE_TEST_IS_DIR))
      g_hash_table_add (paths, g_steal_pointer (&path));
    else if (!g_file_test (file, G_FILE_TEST_IS_SYMLINK) && !tdad_path_is_foreign (path))
      walk (root, path, paths);
  }
}

GPtrArray *
tdad_source_files_list (const char *root)
{
  g_autoptr (GPtrArray) tracked = tdad_git_list_tracked (root, NULL, NULL);
  GPtrArray *untracked = tracked != NULL ? tdad_git_list_untracked (root, FALSE, NULL) : NULL;

  if (untracked != NULL) {
    g_ptr_array_extend_and_steal (tracked, untracked);
    g_ptr_array_sort (tracked, tdad_text_compare);
    return g_steal_pointer (&tracked);
  }

  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  walk (root, "", paths);
  return tdad_text_set_list (paths);
}

gint64
tdad_source_files_get_time (void)
{
  return tdad_stamp_get_time () / 1000;
}

/* A file that is gone has left its time on the folder above it. */
static gint64
get_change_time (const char *root, const char *path)
{
  gint64 time = tdad_file_get_change_time (root, path);
  g_autofree char *folder = time == 0 && path[0] != '\0' ? tdad_path_dup_folder (path) : NULL;

  return folder != NULL ? get_change_time (root, folder) : time;
}

static void
add_changed (GHashTable *changed, const char *root, GPtrArray *paths, gint64 time)
{
  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (g_utf8_validate (paths->pdata[i], -1, NULL)
        && get_change_time (root, paths->pdata[i]) >= time)
      g_hash_table_add (changed, g_strdup (paths->pdata[i]));
}

GPtrArray *
tdad_source_files_list_changed (const char *root, gint64 time, gboolean may_be_committed)
{
  g_autoptr (GHashTable) changed = tdad_text_set_new ();
  g_autoptr (GPtrArray) uncommitted = tdad_git_list_changed (root, NULL);
  g_autoptr (GPtrArray) others = NULL;

  if (uncommitted == NULL)
    others = tdad_source_files_list (root);
  else if (may_be_committed)
    others = tdad_git_list_difference (root, "HEAD~", "HEAD", NULL);
  add_changed (changed, root, uncommitted, time);
  add_changed (changed, root, others, time);
  return tdad_text_set_list (changed);
}

char *
tdad_source_files_dup_digest (const char *root)
{
  g_autoptr (GPtrArray) paths = tdad_source_files_list (root);
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);

  for (guint i = 0; i < paths->len; i++) {
    gint64 time = tdad_file_get_change_time (root, paths->pdata[i]);

    g_checksum_update (digest, paths->pdata[i], -1);
    g_checksum_update (digest, (const guchar *)&time, sizeof time);
  }
  return g_strdup (g_checksum_get_string (digest));
}
