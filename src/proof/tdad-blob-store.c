#include "proof/tdad-blob-store.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "project/tdad-copies.h"
#include "project/tdad-project.h"
#include "stack/tdad-file-role.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <utime.h>

/* A new copy is spare, which means that it may be pruned. Pinned copies are one folder up. So are
 * all copies of the first release, which never pruned any. */
#define PINNED TDAD_STATE_FOLDER "/objects/"
#define SPARE PINNED "spare/"

static gboolean
holds (const char *file, const char *hash, char *(*dup_hash) (const char *version))
{
  g_autofree char *version = tdad_version_of_file (file);
  g_autofree char *found
      = version != NULL && tdad_version_is_plain_file (version) ? dup_hash (version) : NULL;

  return g_strcmp0 (found, hash) == 0;
}

/* Each copy is hashed again, since an agent in the user's checkout can reach the blob store. A copy
 * with the exact bytes is preferred to one that differs in its line endings. */
static char *
find_object (const char *home, const char *version)
{
  g_autofree char *raw = tdad_version_dup_raw (version);
  g_autofree char *content = tdad_version_dup_content (version);
  const char *places[][2]
      = { { SPARE, raw }, { PINNED, raw }, { SPARE, content }, { PINNED, content } };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    g_autofree char *file = g_strconcat (home, "/", places[i][0], places[i][1], NULL);
    if (holds (file, content, tdad_version_dup_content))
      return g_steal_pointer (&file);
  }
  return NULL;
}

static gint64
get_last_use (const char *object)
{
  return tdad_stamp_take (object).modified / 1000;
}

/* Touches the copy at most once an hour, because a touched file must be hashed again. */
static void
note_use (const char *object)
{
  if (ABS (g_get_real_time () - get_last_use (object)) > G_TIME_SPAN_HOUR)
    g_utime (object, NULL);
}

static gboolean
copy (const char *from, const char *to, gboolean keeps_mode, GError **error)
{
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);
  GFileCopyFlags flags = G_FILE_COPY_OVERWRITE | G_FILE_COPY_NOFOLLOW_SYMLINKS
                         | (keeps_mode ? 0 : G_FILE_COPY_TARGET_DEFAULT_PERMS);

  return g_file_copy (source, target, flags, NULL, NULL, NULL, error);
}

gboolean
tdad_blob_store_keep (const char *home, const char *root, const char *path, const char *version,
                      GError **error)
{
  if (!tdad_version_is_plain_file (version))
    return TRUE;

  g_autofree char *raw = tdad_version_dup_raw (version);
  g_autofree char *object = g_strconcat (home, "/" SPARE, raw, NULL);
  g_autofree char *pinned = g_strconcat (home, "/" PINNED, raw, NULL);
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autofree char *name = g_uuid_string_random ();
  g_autofree char *partial = g_strconcat (object, ".", name, NULL);

  note_use (object);
  if (holds (object, raw, tdad_version_dup_raw) || holds (pinned, raw, tdad_version_dup_raw))
    return TRUE;
  if (!tdad_file_make_folder (home, SPARE, error) || !copy (file, partial, TRUE, error))
    return FALSE;
  /* It may be a copy of .env. */
  g_chmod (partial, 0600);
  note_use (partial);
  return g_rename (partial, object) == 0
         || tdad_fail_cannot_run (error, "%s: %s", object, g_strerror (errno));
}

gboolean
tdad_blob_store_fetch (const char *home, const char *root, const char *commit, const char *path,
                       const char *version, GError **error)
{
  g_autofree char *found
      = tdad_version_is_plain_file (version) ? find_object (home, version) : NULL;

  if (found != NULL)
    note_use (found);
  if (found != NULL || !tdad_version_is_plain_file (version))
    return TRUE;

  g_autoptr (GBytes) content = commit != NULL ? tdad_git_read_file (root, commit, path) : NULL;
  g_autofree char *fetched = content != NULL ? tdad_version_of_bytes (content) : NULL;
  if (fetched == NULL || strncmp (fetched, version, TDAD_HASH_LENGTH) != 0)
    return tdad_fail_cannot_run (
        error, _("%s: TDAD has no copy of the earlier version of this file"), path);

  g_autofree char *raw = tdad_version_dup_raw (version);
  g_autofree char *object = g_strconcat (SPARE, raw, NULL);
  return tdad_file_write (home, object, content, error);
}

gboolean
tdad_blob_store_pin (const char *home, const char *version, GError **error)
{
  g_autofree char *raw
      = tdad_version_is_plain_file (version) ? tdad_version_dup_raw (version) : NULL;
  g_autofree char *spare = g_strconcat (home, "/" SPARE, raw, NULL);
  g_autofree char *pinned = g_strconcat (home, "/" PINNED, raw, NULL);

  return raw == NULL || !holds (spare, raw, tdad_version_dup_raw) || g_rename (spare, pinned) == 0
         || tdad_fail_cannot_run (error, "%s: %s", pinned, g_strerror (errno));
}

GPtrArray *
tdad_blob_store_list_spare (const char *home, gint64 time)
{
  g_autoptr (GPtrArray) names = tdad_file_list (home, SPARE);
  GPtrArray *old = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *object = g_strconcat (home, "/" SPARE, names->pdata[i], NULL);

    if (get_last_use (object) < time)
      g_ptr_array_add (old, g_strdup (names->pdata[i]));
  }
  return old;
}

void
tdad_blob_store_remove_spare (const char *home, const char *hash, gint64 time)
{
  g_autofree char *path = g_strconcat (SPARE, hash, NULL);
  g_autofree char *object = g_build_filename (home, path, NULL);

  if (get_last_use (object) < time)
    tdad_file_remove_tree (home, path);
}

GBytes *
tdad_blob_store_read (const char *home, const char *version)
{
  g_autofree char *object
      = tdad_version_is_plain_file (version) ? find_object (home, version) : NULL;

  return object != NULL ? tdad_file_read (home, object + strlen (home) + 1, NULL) : NULL;
}

static void
remove_empty_folders (const char *root, const char *path)
{
  g_autofree char *folder = g_build_filename (root, path, NULL);

  do
    *strrchr (folder, '/') = '\0';
  while (strlen (folder) > strlen (root) && g_rmdir (folder) == 0);
}

gboolean
tdad_blob_store_restore (const char *home, const char *project_root, const char *path,
                         const char *version, GError **error)
{
  g_autofree char *root = tdad_path_climb (project_root, &path);
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *object
      = tdad_version_is_plain_file (version) ? find_object (home, version) : NULL;
  gboolean is_link = g_str_has_prefix (version, TDAD_VERSION_LINK);

  if (object == NULL && !is_link && version[0] != '\0')
    return tdad_fail_cannot_run (
        error, _("%s: TDAD has no copy of the earlier version of this file"), path);
  if (!tdad_file_check_inside (root, folder, error))
    return FALSE;
  g_remove (file);
  if (version[0] == '\0') {
    remove_empty_folders (root, path);
    return TRUE;
  }
  /* Secrets come back as private as their copy is. */
  if (!tdad_file_make_folder (root, folder, error)
      || (!is_link && !copy (object, file, tdad_path_holds_secrets (path), error)))
    return FALSE;
  /* With its copy's old time, git and build tools could take it for the file that it replaces. */
  if (is_link ? symlink (version + strlen (TDAD_VERSION_LINK), file) != 0
              : g_utime (file, NULL) != 0
                    || (g_str_has_suffix (version, "+x") && g_chmod (file, 0755) != 0))
    return tdad_fail_cannot_run (error, "%s: %s", path, g_strerror (errno));
  return TRUE;
}

gboolean
tdad_blob_store_set_aside (const char *home, const char *folder, const char *project_root,
                           const char *path, GError **error)
{
  g_autofree char *root = tdad_path_climb (project_root, &path);
  g_autofree char *origin
      = g_str_equal (root, project_root) ? g_strdup ("") : g_path_get_basename (root);
  gboolean is_folder = tdad_file_is_folder (root, path);
  g_autofree char *name = is_folder ? g_strdup (path) : tdad_copies_dup_path (path);
  g_autofree char *place = g_build_filename (folder, origin, name, NULL);
  g_autofree char *above = g_path_get_dirname (place);
  g_autoptr (GFile) source = g_file_new_build_filename (root, path, NULL);
  g_autoptr (GFile) target = g_file_new_build_filename (home, place, NULL);
  g_autoptr (GError) cause = NULL;

  if (g_file_query_file_type (source, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL)
      == G_FILE_TYPE_UNKNOWN)
    return TRUE;
  if (!tdad_file_make_folder (home, above, error))
    return FALSE;
  if (g_file_move (source, target, G_FILE_COPY_OVERWRITE | G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL,
                   NULL, NULL, &cause)) {
    if (is_folder)
      tdad_copies_rename_below (g_file_peek_path (target));
    return TRUE;
  }
  /* A folder cannot move to another file system. In a worktree an agent made it, so it may go. */
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_WOULD_RECURSE)
      && !g_str_equal (project_root, home)) {
    tdad_file_remove_tree (root, path);
    return TRUE;
  }
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

gboolean
tdad_blob_store_export (const char *home, const char *folder, const char *path, const char *version,
                        GError **error)
{
  if (!tdad_version_is_plain_file (version))
    return TRUE;

  g_autofree char *root = tdad_path_climb (home, &path);
  g_autofree char *origin = g_str_equal (root, home) ? g_strdup ("") : g_path_get_basename (root);
  g_autofree char *name = tdad_copies_dup_path (path);
  g_autofree char *place = g_build_filename (folder, origin, name, NULL);
  g_autofree char *above = g_path_get_dirname (place);
  g_autofree char *file = g_build_filename (home, place, NULL);
  g_autofree char *object = find_object (home, version);

  if (object == NULL)
    return tdad_fail_cannot_run (
        error, _("%s: TDAD has no copy of the earlier version of this file"), path);
  return tdad_file_make_folder (home, above, error) && copy (object, file, TRUE, error);
}

char *
tdad_blob_store_dup_aside_folder (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  return g_date_time_format (now, TDAD_STATE_FOLDER "/put-back/%F-%H%M%S-%f");
}
