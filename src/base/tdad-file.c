#include "base/tdad-file.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_LINKS 40 /* the kernel's */

static gboolean
fail_with_errno (GError **error, const char *path)
{
  int code = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), "%s: %s", path,
               g_strerror (code));
  return FALSE;
}

gboolean
tdad_file_exists (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);

  return g_file_test (file, G_FILE_TEST_EXISTS);
}

gboolean
tdad_file_is_folder (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  GStatBuf info;

  return g_lstat (file, &info) == 0 && S_ISDIR (info.st_mode);
}

char *
tdad_file_find_upwards (const char *start, const char *path)
{
  for (g_autofree char *folder = g_strdup (start); folder[0] != '\0'; *strrchr (folder, '/') = '\0')
    if (tdad_file_exists (folder, path))
      return g_steal_pointer (&folder);
  return NULL;
}

typedef struct {
  GString *real;
  guint links_left;
  TdadLinkFunc on_link;
  gpointer data;
} Walk;

static void
follow (Walk *walk, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);
  GString *real = walk->real;

  if (path[0] == '/')
    g_string_truncate (real, 0);
  for (char **part = parts; *part != NULL; part++) {
    gsize folder_length = real->len;

    if (g_str_equal (*part, "..")) {
      g_string_truncate (real, real->len > 0 ? strrchr (real->str, '/') - real->str : 0);
    } else if (**part != '\0' && !g_str_equal (*part, ".")) {
      g_string_append_printf (real, "/%s", *part);

      g_autofree char *target = walk->links_left > 0 ? g_file_read_link (real->str, NULL) : NULL;
      if (target == NULL)
        continue;
      if (walk->on_link != NULL)
        walk->on_link (real->str, target, walk->data);
      walk->links_left--;
      g_string_truncate (real, folder_length);
      follow (walk, target);
    }
  }
}

char *
tdad_file_follow_links (const char *path, TdadLinkFunc on_link, gpointer data)
{
  Walk walk = { g_string_new (NULL), MAX_LINKS, on_link, data };

  follow (&walk, path);
  return g_string_free (walk.real->len > 0 ? walk.real : g_string_append_c (walk.real, '/'), FALSE);
}

/* One question to the kernel, where realpath() asks about each folder. FALSE proves nothing. */
static gboolean
is_free_of_links (const char *file)
{
  struct open_how how = { .flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS };
  int fd = (int)syscall (SYS_openat2, AT_FDCWD, file, &how, sizeof how);

  return fd >= 0 && close (fd) == 0;
}

/* Resolves the links in as much of @file as exists. */
static char *
resolve_links (const char *file)
{
  char *real = realpath (file, NULL);

  if (real != NULL || g_str_equal (file, "/"))
    return real;

  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *name = g_path_get_basename (file);
  g_autofree char *real_folder = resolve_links (folder);
  return g_build_filename (real_folder, name, NULL);
}

/* Where @path really is, which is where it is read and written. */
static char *
locate (const char *root, const char *path, GError **error)
{
  g_autofree char *file = g_canonicalize_filename (path, root);
  g_autofree char *real = is_free_of_links (file) ? g_strdup (file) : resolve_links (file);

  if (tdad_path_is_within (real, root))
    return g_steal_pointer (&real);
  tdad_fail_invalid (error, _("%s: leads outside the project, to %s"), path, real);
  return NULL;
}

gboolean
tdad_file_check_inside (const char *root, const char *path, GError **error)
{
  g_autofree char *file = locate (root, path, error);

  return file != NULL;
}

char *
tdad_file_resolve (const char *root, const char *path, GError **error)
{
  g_autofree char *file = locate (root, path, error);
  const char *below = file != NULL ? file + strlen (root) : NULL;

  return below != NULL ? g_strdup (below + strspn (below, "/")) : NULL;
}

static gboolean
check_readable (const char *file, const char *path, GError **error)
{
  GStatBuf info;

  if (g_stat (file, &info) != 0 || g_access (file, R_OK) != 0)
    return fail_with_errno (error, path);
  if (!S_ISREG (info.st_mode))
    return tdad_fail_invalid (error, _("%s: is not a plain file"), path);
  if (info.st_size > (goffset)TDAD_FILE_LIMIT_MB * 1024 * 1024)
    return tdad_fail_invalid (error, _("%s: is larger than the limit of %d MB"), path,
                              TDAD_FILE_LIMIT_MB);
  return TRUE;
}

GBytes *
tdad_file_read (const char *root, const char *path, GError **error)
{
  g_autofree char *file = locate (root, path, error);
  char *content = NULL;
  gsize length = 0;

  if (file == NULL || !check_readable (file, path, error))
    return NULL;
  if (!g_file_get_contents (file, &content, &length, error)) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }
  return g_bytes_new_take (content, length);
}

char *
tdad_file_read_text (const char *root, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = tdad_file_read (root, path, error);
  const char *invalid = NULL;
  gsize length = 0;

  if (bytes == NULL)
    return NULL;

  const char *text = g_bytes_get_data (bytes, &length);
  if (length == 0)
    return g_strdup ("");
  if (!g_utf8_validate_len (text, length, &invalid)) {
    guint line = 1;
    for (const char *p = text; p < invalid; p++)
      line += *p == '\n';
    tdad_fail_invalid (error, _("%s: line %u is not UTF-8 text; save the file as UTF-8"), path,
                       line);
    return NULL;
  }
  return g_strdup (tdad_text_skip_bom (text));
}

gboolean
tdad_file_read_optional (const char *root, const char *path, char **text, GError **error)
{
  g_autoptr (GError) cause = NULL;

  *text = tdad_file_read_text (root, path, &cause);
  if (*text != NULL || tdad_file_is_missing (cause))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

gboolean
tdad_file_is_missing (const GError *error)
{
  return g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

gboolean
tdad_file_make_folder (const char *root, const char *path, GError **error)
{
  g_autofree char *folder = locate (root, path, error);

  return folder != NULL
         && (g_mkdir_with_parents (folder, 0777) == 0 || fail_with_errno (error, path));
}

/* GLib's own atomic write names its draft like the file, so what a kill leaves behind could not be
 * told from the user's files. */
static gboolean
replace (const char *file, const char *path, GBytes *content, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *draft = g_strconcat (folder, "/" TDAD_DRAFT_PREFIX, id, NULL);
  gsize length = 0;
  const char *data = g_bytes_get_data (content, &length);
  GStatBuf info;
  gboolean exists = g_stat (file, &info) == 0;

  if (g_file_set_contents_full (draft, length > 0 ? data : "", length,
                                exists ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_NONE,
                                exists ? 0600 : 0666, error)) {
    if (exists)
      g_chmod (draft, info.st_mode & 0777);
    if (g_rename (draft, file) == 0)
      return TRUE;
    fail_with_errno (error, path);
  } else {
    g_prefix_error (error, "%s: ", path);
  }
  g_unlink (draft);
  return FALSE;
}

gboolean
tdad_file_write (const char *root, const char *path, GBytes *content, GError **error)
{
  g_autofree char *file = locate (root, path, error);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) old = tdad_file_read (root, path, NULL);

  if (file == NULL || !tdad_file_make_folder (root, folder, error))
    return FALSE;
  return (old != NULL && g_bytes_equal (old, content)) || replace (file, path, content, error);
}

gboolean
tdad_file_write_text (const char *root, const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) content = g_bytes_new_static (text, strlen (text));

  return tdad_file_write (root, path, content, error);
}

gboolean
tdad_file_copy (const char *from, const char *to)
{
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);

  return g_file_copy (source, target, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, NULL);
}

GPtrArray *
tdad_file_list (const char *root, const char *path)
{
  g_autofree char *folder = g_build_filename (root, path, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, tdad_text_compare);
  return names;
}

static int
remove_entry (const char *file, const struct stat *info, int type, struct FTW *place)
{
  /* Go makes the folders of its module cache read-only. */
  if (g_remove (file) != 0 && errno == EACCES && place->level > 0) {
    g_autofree char *folder = g_path_get_dirname (file);

    g_chmod (folder, 0700);
    g_remove (file);
  }
  return 0;
}

void
tdad_file_remove_tree (const char *root, const char *path)
{
  g_autofree char *above = g_path_get_dirname (path);
  g_autofree char *top = g_build_filename (root, path, NULL);

  if (tdad_file_check_inside (root, above, NULL))
    nftw (top, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *
tdad_resource_get_text (const char *path)
{
  g_autofree char *name = g_strconcat (TDAD_RESOURCE_PREFIX "/", path, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (name, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  if (bytes == NULL)
    g_error ("%s is not built in", path);
  /* Uncompressed, so it points into the program's own image. */
  return g_bytes_get_data (bytes, NULL);
}

gint64
tdad_file_get_change_time (const char *root, const char *path)
{
  g_autofree char *file = g_canonicalize_filename (path, root);
  GStatBuf info;

  return g_lstat (file, &info) == 0
             ? info.st_ctim.tv_sec * G_USEC_PER_SEC + info.st_ctim.tv_nsec / 1000
             : 0;
}

int
tdad_file_compare_newest_first (gconstpointer a, gconstpointer b, gpointer root)
{
  gint64 first = tdad_file_get_change_time (root, *(char *const *)a);
  gint64 second = tdad_file_get_change_time (root, *(char *const *)b);

  return (first < second) - (first > second);
}
