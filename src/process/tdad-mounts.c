#include "process/tdad-mounts.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"

typedef struct {
  TdadMountKind kind;
  char *source;
} Mount;

struct TdadMounts {
  GHashTable *by_path;
};

static void
free_mount (gpointer mount)
{
  g_free (((Mount *)mount)->source);
  g_free (mount);
}

TdadMounts *
tdad_mounts_new (void)
{
  TdadMounts *self = g_new (TdadMounts, 1);

  self->by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_mount);
  return self;
}

static void
copy_mount (gpointer path, gpointer mount, gpointer copy)
{
  tdad_mounts_set (copy, ((Mount *)mount)->kind, path, ((Mount *)mount)->source);
}

TdadMounts *
tdad_mounts_copy (const TdadMounts *self)
{
  TdadMounts *copy = tdad_mounts_new ();

  g_hash_table_foreach (self->by_path, copy_mount, copy);
  return copy;
}

void
tdad_mounts_free (TdadMounts *self)
{
  g_hash_table_unref (self->by_path);
  g_free (self);
}

void
tdad_mounts_set (TdadMounts *self, TdadMountKind kind, const char *path, const char *source)
{
  Mount mount = { kind, g_strdup (source) };

  g_hash_table_insert (self->by_path, g_strdup (path), g_memdup2 (&mount, sizeof mount));
}

static const Mount *
find_mount (const TdadMounts *self, const char *path)
{
  g_autofree char *folder = g_strdup (path);

  for (char *end = folder + strlen (folder); end != NULL; end = strrchr (folder, '/')) {
    *end = '\0';

    const Mount *mount = g_hash_table_lookup (self->by_path, folder[0] != '\0' ? folder : "/");
    if (mount != NULL && mount->kind != TDAD_MOUNT_LINK)
      return mount;
  }
  return NULL;
}

static TdadMountKind
get_access (const Mount *mount)
{
  if (mount != NULL && mount->kind == TDAD_MOUNT_LAYERED)
    return TDAD_MOUNT_THROWAWAY;
  return mount == NULL || mount->source != NULL || mount->kind == TDAD_MOUNT_EMPTY ? TDAD_MOUNT_HIDE
                                                                                   : mount->kind;
}

TdadMountKind
tdad_mounts_get_access (const TdadMounts *self, const char *path)
{
  return get_access (find_mount (self, path));
}

static gboolean
is_hidden_on_purpose (const Mount *mount)
{
  return mount != NULL && mount->kind == TDAD_MOUNT_HIDE;
}

static void
note_link (const char *link, const char *target, gpointer data)
{
  TdadMounts *self = data;

  if (!g_hash_table_contains (self->by_path, link))
    tdad_mounts_set (self, TDAD_MOUNT_LINK, link, target);
}

char *
tdad_mounts_follow (TdadMounts *self, const char *path)
{
  return tdad_file_follow_links (path, note_link, self);
}

void
tdad_mounts_add (TdadMounts *self, TdadMountKind kind, const char *path)
{
  g_autofree char *real
      = g_file_test (path, G_FILE_TEST_EXISTS) ? tdad_mounts_follow (self, path) : NULL;

  if (real != NULL)
    tdad_mounts_set (self, kind, real, NULL);
}

void
tdad_mounts_reveal (TdadMounts *self, const char *path)
{
  g_autofree char *real
      = g_file_test (path, G_FILE_TEST_EXISTS) ? tdad_mounts_follow (self, path) : NULL;
  const Mount *mount = real != NULL ? find_mount (self, real) : NULL;

  if (real != NULL && !g_str_equal (real, "/") && !g_hash_table_contains (self->by_path, real)
      && get_access (mount) == TDAD_MOUNT_HIDE && !is_hidden_on_purpose (mount))
    tdad_mounts_set (self, TDAD_MOUNT_READ, real, NULL);
}

static gboolean
is_within (gpointer path, gpointer mount, gpointer folder)
{
  return ((Mount *)mount)->kind != TDAD_MOUNT_HIDE && ((Mount *)mount)->kind != TDAD_MOUNT_LINK
         && tdad_path_is_within (path, folder);
}

gboolean
tdad_mounts_lead_through (const TdadMounts *self, const char *path)
{
  return g_str_equal (path, "/")
         || g_hash_table_find (self->by_path, is_within, (gpointer)path) != NULL;
}

static TdadMountKind
get_access_above (const TdadMounts *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_str_equal (path, "/") ? TDAD_MOUNT_HIDE : tdad_mounts_get_access (self, folder);
}

/* Each mount costs time, so one that changes nothing is left out. */
static gboolean
is_needed (const TdadMounts *self, const char *path, const Mount *mount)
{
  TdadMountKind above = get_access_above (self, path);

  if (mount->kind == TDAD_MOUNT_LINK)
    return above == TDAD_MOUNT_HIDE && !is_hidden_on_purpose (find_mount (self, path));
  return mount->source != NULL || mount->kind != above;
}

GPtrArray *
tdad_mounts_list (const TdadMounts *self, TdadMountKind access)
{
  GPtrArray *paths = tdad_text_set_list (self->by_path);

  for (guint i = paths->len; i-- > 0;) {
    const Mount *mount = g_hash_table_lookup (self->by_path, paths->pdata[i]);

    if (get_access (mount) != access || !is_needed (self, paths->pdata[i], mount))
      g_ptr_array_remove_index (paths, i);
  }
  return paths;
}

static void
add_mount (const char *path, const Mount *mount, GStrvBuilder *argv)
{
  const char *source = mount->source != NULL ? mount->source : path;
  g_autofree char *files = g_build_filename (source, TDAD_LAYER_FILES, NULL);
  g_autofree char *work = g_build_filename (source, TDAD_LAYER_WORK, NULL);

  switch (mount->kind) {
  case TDAD_MOUNT_HIDE:
  case TDAD_MOUNT_EMPTY:
    g_strv_builder_add_many (argv, "--tmpfs", path, NULL);
    break;
  case TDAD_MOUNT_READ:
    g_strv_builder_add_many (argv, "--ro-bind-try", source, path, NULL);
    break;
  case TDAD_MOUNT_WRITE:
    g_strv_builder_add_many (argv,
                             g_str_has_prefix (path, "/dev/") ? "--dev-bind-try" : "--bind-try",
                             source, path, NULL);
    break;
  case TDAD_MOUNT_THROWAWAY:
    g_strv_builder_add_many (argv, "--overlay-src", path, "--tmp-overlay", path, NULL);
    break;
  case TDAD_MOUNT_LAYERED:
    g_strv_builder_add_many (argv, "--overlay-src", path, "--overlay", files, work, path, NULL);
    break;
  case TDAD_MOUNT_LINK:
    g_strv_builder_add_many (argv, "--symlink", source, path, NULL);
    break;
  }
}

void
tdad_mounts_add_arguments (const TdadMounts *self, GStrvBuilder *argv)
{
  /* Sorted, a folder comes before what lies in it. */
  g_autoptr (GPtrArray) paths = tdad_text_set_list (self->by_path);
  gboolean has_root = g_hash_table_contains (self->by_path, "/");

  if (has_root)
    add_mount ("/", g_hash_table_lookup (self->by_path, "/"), argv);
  g_strv_builder_add_many (argv, "--proc", "/proc", "--dev", "/dev", NULL);
  for (guint i = has_root; i < paths->len; i++) {
    const Mount *mount = g_hash_table_lookup (self->by_path, paths->pdata[i]);

    if (is_needed (self, paths->pdata[i], mount))
      add_mount (paths->pdata[i], mount, argv);
  }
  /* Otherwise a write to a hidden path would seem to succeed. */
  if (!has_root)
    g_strv_builder_add_many (argv, "--remount-ro", "/", NULL);
}
