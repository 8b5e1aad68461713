#include "workspace/worktree/tdad-package-cache.h"

#include "base/tdad-file.h"
#include "base/tdad-log.h"
#include "base/tdad-stamp.h"
#include "workspace/worktree/tdad-copy-cache.h"
#include <dirent.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

/* Fewer files are so quick to copy that a cache would gain nothing. */
#define LEAST_FILES 1000

/* In a cached copy's folder: the files, and the Survey of the original and of those. */
#define FILES "files"
#define SURVEYS "surveys"

typedef struct {
  guint64 sum; /* of a hash of each file's name and stamp, so that their order does not matter */
  guint64 count;
} Survey;

struct TdadPackageCopy {
  char *file;   /* in the worktree */
  char *cached; /* its folder in the cache */
  Survey original;
  Survey copy;
  gint64 made_at;
};

typedef struct {
  Survey found;
  gint64 spare_since; /* files in tools' caches that have changed since then are removed */
} Walk;

/* Tests write to both kinds of cache. Some tools keep a downloaded program in .cache, so a copy
 * that has lost one of the user's files there is not reused. */
typedef enum { NO_CACHE, CACHE_OF_RESULTS, CACHE_OF_DOWNLOADS } CacheKind;

static CacheKind
find_cache_kind (const char *name)
{
  static const char *const names[]
      = { ".vite", ".vite-temp", ".vitest", ".tmp", "__pycache__", NULL };

  if (name[0] != '.' && name[0] != '_')
    return NO_CACHE;
  return g_str_equal (name, ".cache")    ? CACHE_OF_DOWNLOADS
         : g_strv_contains (names, name) ? CACHE_OF_RESULTS
                                         : NO_CACHE;
}

static guint64
mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

/* Takes the open @folder. @place is a hash of its path. */
static void
walk_folder (Walk *walk, int folder, guint64 place, CacheKind outer)
{
  DIR *listing = folder >= 0 ? fdopendir (folder) : NULL;

  for (const struct dirent *entry; listing != NULL && (entry = readdir (listing)) != NULL;) {
    const char *name = entry->d_name;

    if (g_str_equal (name, ".") || g_str_equal (name, ".."))
      continue;

    TdadStamp stamp = tdad_stamp_take_at (folder, name);
    guint64 hash = mix (mix (place, g_str_hash (name)), stamp.mode);
    CacheKind kind = outer == NO_CACHE && S_ISDIR (stamp.mode) ? find_cache_kind (name) : outer;
    if (S_ISDIR (stamp.mode))
      walk_folder (walk, openat (folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC),
                   hash, kind);
    else
      hash = mix (mix (mix (hash, stamp.inode), stamp.changed), stamp.size);

    gboolean is_new = stamp.changed > walk->spare_since;
    if (kind == NO_CACHE) {
      walk->found.sum += hash;
      walk->found.count++;
    } else if (!S_ISDIR (stamp.mode)
               && (is_new ? unlinkat (folder, name, 0) != 0 : kind == CACHE_OF_DOWNLOADS)) {
      walk->found.sum += hash;
    }
  }
  if (listing != NULL)
    closedir (listing);
}

static Survey
survey (const char *folder, int flags, gint64 spare_since)
{
  Walk walk = { .spare_since = spare_since };

  walk_folder (&walk, open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags), 0, NO_CACHE);
  return walk.found;
}

static gboolean
are_alike (Survey one, Survey other)
{
  return one.sum == other.sum && one.count == other.count;
}

TdadPackageCopy *
tdad_package_copy_new (const char *checkout, const char *worktree, const char *path)
{
  g_autofree char *source = g_build_filename (checkout, path, NULL);
  Survey original = survey (source, 0, G_MAXINT64);

  if (original.count < LEAST_FILES)
    return NULL;

  TdadPackageCopy *self = g_new0 (TdadPackageCopy, 1);
  self->file = g_build_filename (worktree, path, NULL);
  /* By its whole path, since links and scripts in a copy name that. */
  self->cached = tdad_copy_cache_dup_place (self->file);
  self->original = original;
  return self;
}

void
tdad_package_copy_free (TdadPackageCopy *self)
{
  g_free (self->file);
  g_free (self->cached);
  g_free (self);
}

gboolean
tdad_package_copy_take_cached (TdadPackageCopy *self)
{
  g_autofree char *files = g_build_filename (self->cached, FILES, NULL);
  g_autoptr (GBytes) stored = tdad_file_read (self->cached, SURVEYS, NULL);
  Survey surveys[2] = { 0 };

  if (stored != NULL && g_bytes_get_size (stored) == sizeof surveys)
    memcpy (surveys, g_bytes_get_data (stored, NULL), sizeof surveys);
  self->made_at = tdad_stamp_get_time ();
  self->copy = surveys[1];

  gboolean is_taken = are_alike (surveys[0], self->original)
                      && are_alike (surveys[1], survey (files, O_NOFOLLOW, G_MAXINT64))
                      && g_rename (files, self->file) == 0;
  g_debug ("%s is %s", self->file, is_taken ? "taken from the cache" : "not in the cache");
  tdad_copy_cache_remove_place (self->cached);
  return is_taken;
}

void
tdad_package_copy_note_made (TdadPackageCopy *self)
{
  self->made_at = tdad_stamp_get_time ();
  self->copy = survey (self->file, O_NOFOLLOW, G_MAXINT64);
}

void
tdad_package_copy_put_away (const TdadPackageCopy *self)
{
  g_autofree char *files = g_build_filename (self->cached, FILES, NULL);
  g_autofree char *real = realpath (self->file, NULL);
  const Survey surveys[] = { self->original, self->copy };
  g_autoptr (GBytes) content = g_bytes_new (surveys, sizeof surveys);

  /* An agent may have put a link in place of a folder above it, which leads to the user's own. */
  if (g_strcmp0 (real, self->file) == 0
      && are_alike (self->copy, survey (self->file, O_NOFOLLOW, self->made_at))
      && tdad_copy_cache_make_place (self->cached) && g_rename (self->file, files) == 0)
    tdad_file_write (self->cached, SURVEYS, content, NULL);
}
