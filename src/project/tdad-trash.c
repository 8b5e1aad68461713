#include "project/tdad-trash.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "project/tdad-copies.h"
#include "project/tdad-project.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* 0 if there is no such file. */
static guint64
read_inode (const char *file)
{
  GStatBuf info;

  return file != NULL && g_lstat (file, &info) == 0 ? info.st_ino : 0;
}

/* GIO does not say what name a file got in the trash, but the move keeps its inode. */
static void
look_in (TdadTrashed *self, const char *trash, const char *stem)
{
  g_autofree char *files = g_build_filename (trash, "files", NULL);
  g_autoptr (GDir) dir = g_dir_open (files, 0, NULL);
  const char *name = NULL;

  while (dir != NULL && self->file == NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *file = g_build_filename (files, name, NULL);

    if (g_str_has_prefix (name, stem) && read_inode (file) == self->inode) {
      self->file = g_steal_pointer (&file);
      self->info = g_strconcat (trash, "/info/", name, ".trashinfo", NULL);
    }
  }
}

/* The places that the freedesktop.org specification names. In a Flatpak, the data folder is not
 * the host's. */
static void
locate (TdadTrashed *self, const char *root, const char *name)
{
  g_autofree char *stem = g_strndup (name, strcspn (name, "."));
  g_autofree char *own = g_build_filename (g_get_user_data_dir (), "Trash", NULL);
  g_autofree char *usual = g_build_filename (g_get_home_dir (), ".local/share/Trash", NULL);
  g_autofree char *top = g_strconcat (root, "/", NULL);

  look_in (self, own, stem);
  look_in (self, usual, stem);
  for (char *slash = strrchr (top, '/'); slash != NULL; slash = strrchr (top, '/')) {
    *slash = '\0';

    g_autofree char *shared = g_strdup_printf ("%s/.Trash/%u", top, getuid ());
    g_autofree char *private = g_strdup_printf ("%s/.Trash-%u", top, getuid ());
    look_in (self, shared, stem);
    look_in (self, private, stem);
  }
}

static gboolean
keep_in_project (TdadTrashed *self, const char *root, GFile *file, const char *name, GError **error)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  gboolean is_folder = g_file_query_file_type (file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL)
                       == G_FILE_TYPE_DIRECTORY;
  g_autofree char *copy = is_folder ? g_strdup (name) : tdad_copies_dup_path (name);

  self->kept_in = g_date_time_format (now, TDAD_STATE_FOLDER "/trash/%F-%H%M%S-%f");
  self->file = g_build_filename (root, self->kept_in, copy, NULL);

  g_autoptr (GFile) place = g_file_new_for_path (self->file);
  if (!tdad_file_make_folder (root, self->kept_in, error)
      || !g_file_move (file, place, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error))
    return FALSE;
  if (is_folder)
    tdad_copies_rename_below (self->file);
  return TRUE;
}

TdadTrashed *
tdad_trash_move (const char *root, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (root, path, NULL);
  g_autofree char *above = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);

  if (!tdad_file_check_inside (root, above, error))
    return NULL;

  TdadTrashed *self = g_new0 (TdadTrashed, 1);
  self->inode = read_inode (g_file_peek_path (file));
  if (g_file_trash (file, NULL, NULL))
    locate (self, root, name);
  else if (!keep_in_project (self, root, file, name, error))
    g_clear_pointer (&self, tdad_trashed_free);
  return self;
}

gboolean
tdad_trash_restore (const TdadTrashed *self, const char *root, const char *path, GError **error)
{
  g_autofree char *above = g_path_get_dirname (path);

  if (self->file == NULL)
    return tdad_fail_cannot_run (error, _("%s: restore it from the trash in your file manager"),
                                 path);
  if (read_inode (self->file) != self->inode)
    return tdad_fail_cannot_run (error, _("%s is no longer in the trash"), path);

  g_autoptr (GFile) file = g_file_new_for_path (self->file);
  g_autoptr (GFile) place = g_file_new_build_filename (root, path, NULL);
  if (!tdad_file_make_folder (root, above, error)
      || !g_file_move (file, place, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error))
    return FALSE;
  if (self->kept_in != NULL && tdad_file_is_folder (root, path))
    tdad_copies_rename_back_below (g_file_peek_path (place));
  if (self->info != NULL)
    g_unlink (self->info);
  return TRUE;
}

void
tdad_trashed_free (TdadTrashed *self)
{
  g_free (self->kept_in);
  g_free (self->file);
  g_free (self->info);
  g_free (self);
}
