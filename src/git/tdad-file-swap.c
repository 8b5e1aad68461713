#include "git/tdad-file-swap.h"

#include "base/tdad-file.h"
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define CHUNK_BYTES 65536

static gboolean
fail (GError **error, const char *path, int code)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               _("could not update %s in your checkout: %s"), path, g_strerror (code));
  return FALSE;
}

/* Returns an errno value: EEXIST if a file or a link stands where @path needs a folder. */
static int
walk_folders (const char *top, const char *path, gboolean makes_missing)
{
  for (const char *slash = path; (slash = strchr (slash, '/')) != NULL; slash++) {
    g_autofree char *folder = g_strdup_printf ("%s/%.*s", top, (int)(slash - path), path);
    GStatBuf info;

    if (g_lstat (folder, &info) == 0) {
      if (!S_ISDIR (info.st_mode))
        return EEXIST;
    } else if (!makes_missing || g_mkdir (folder, 0777) != 0) {
      return errno;
    }
  }
  return 0;
}

static char *
hash_file (const char *file)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree guchar *chunk = g_malloc (CHUNK_BYTES);
  int fd = g_open (file, O_RDONLY | O_CLOEXEC, 0);

  if (fd < 0)
    return g_strdup ("unreadable");
  for (gssize length; (length = read (fd, chunk, CHUNK_BYTES)) > 0;)
    g_checksum_update (sum, chunk, length);
  g_close (fd, NULL);
  return g_strdup (g_checksum_get_string (sum));
}

char *
tdad_swap_dup_digest (const char *top, const char *path)
{
  g_autofree char *file = g_build_filename (top, path, NULL);
  GStatBuf info;

  if (walk_folders (top, path, FALSE) != 0 || g_lstat (file, &info) != 0 || S_ISDIR (info.st_mode))
    return g_strdup ("");

  g_autofree char *content
      = S_ISREG (info.st_mode) ? hash_file (file) : g_file_read_link (file, NULL);
  return g_strdup_printf ("%o %s", info.st_mode & (S_IFMT | S_IXUSR),
                          content != NULL ? content : "");
}

/* Returns an errno value. */
static int
rename_if_free (const char *from, const char *to)
{
  GStatBuf info;

  if (renameat2 (AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
    return 0;
  if (errno != EINVAL && errno != ENOSYS)
    return errno;
  /* Network file systems do not know that flag. */
  if (g_lstat (to, &info) == 0)
    return EEXIST;
  return g_rename (from, to) == 0 ? 0 : errno;
}

/* A linked worktree may be on another disk than its git directory. */
static gboolean
move_across_disks (const char *from, const char *to, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (to);
  g_autofree char *draft = g_build_filename (folder, TDAD_DRAFT_PREFIX "landing", NULL);
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (draft);

  g_unlink (draft);

  gboolean is_copied
      = g_file_copy (source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
  int code = is_copied ? rename_if_free (draft, to) : 0;
  g_unlink (draft);
  if (is_copied && code == 0 && g_unlink (from) != 0)
    code = errno;
  return is_copied && (code == 0 || fail (error, path, code));
}

static gboolean
move (const char *from, const char *to, const char *path, GError **error)
{
  int code = rename_if_free (from, to);

  if (code == EXDEV)
    return move_across_disks (from, to, path, error);
  return code == 0 || fail (error, path, code);
}

gboolean
tdad_swap_out (const char *top, const char *path, const char *aside, GError **error)
{
  g_autofree char *file = g_build_filename (top, path, NULL);
  int code = walk_folders (top, path, FALSE);

  return code == 0 ? move (file, aside, path, error) : fail (error, path, code);
}

gboolean
tdad_swap_in (const char *top, const char *path, const char *aside, GError **error)
{
  g_autofree char *file = g_build_filename (top, path, NULL);
  int code = walk_folders (top, path, TRUE);

  if (code != 0)
    return fail (error, path, code);
  g_rmdir (file);
  return move (aside, file, path, error);
}

void
tdad_swap_prune (const char *top, const char *path)
{
  g_autofree char *folder = g_build_filename (top, path, NULL);

  if (walk_folders (top, path, FALSE) != 0)
    return;
  do
    *strrchr (folder, '/') = '\0';
  while (strlen (folder) > strlen (top) && g_rmdir (folder) == 0);
}
