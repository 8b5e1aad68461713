#include "workspace/worktree/tdad-copy-watch.h"

#include "base/tdad-stamp.h"
#include "base/tdad-text.h"
#include "git/tdad-others.h"
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

struct TdadCopyWatch {
  char *worktree;
  GHashTable *hashes; /* path → a hash of the names and stamps of its files */
};

/* The hidden folders in node_modules are tools' own, apart from those of the package managers. */
static gboolean
is_cache (const char *parent, const char *name)
{
  static const char *const installed[] = { ".bin", ".pnpm", ".store", ".bun", ".deno", NULL };

  return g_str_equal (name, "__pycache__")
         || (name[0] == '.' && g_str_has_suffix (parent, "node_modules")
             && !g_strv_contains (installed, name));
}

static guint64
mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

/* A sum over the files, so that neither their order nor an empty folder matters. */
static guint64
hash_files (int parent, const char *name, guint64 place)
{
  TdadStamp stamp = tdad_stamp_take_at (parent, name);

  place = mix (place, g_str_hash (name));
  if (!S_ISDIR (stamp.mode))
    return stamp.mode != 0 ? mix (mix (mix (place, stamp.inode), stamp.changed), stamp.size) : 0;

  int folder = openat (parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *listing = folder >= 0 ? fdopendir (folder) : NULL;
  guint64 sum = 0;

  if (listing == NULL)
    return place;
  for (const struct dirent *entry; (entry = readdir (listing)) != NULL;)
    if (!g_str_equal (entry->d_name, ".") && !g_str_equal (entry->d_name, "..")
        && !is_cache (name, entry->d_name))
      sum += hash_files (folder, entry->d_name, place);
  closedir (listing);
  return sum;
}

static guint64
hash_path (const char *worktree, const char *path)
{
  g_autofree char *file = g_build_filename (worktree, path, NULL);

  return hash_files (AT_FDCWD, file, 0);
}

static void
add_packages (GHashTable *paths, const char *worktree)
{
  g_autoptr (TdadGitPlace) place = NULL;
  g_autoptr (TdadOthers) others = tdad_others_find_around (worktree, &place, NULL);

  for (guint i = 0; others != NULL && i < others->packages->len; i++) {
    const char *path = others->packages->pdata[i];

    g_hash_table_add (paths, g_strndup (path, strlen (path) - g_str_has_suffix (path, "/")));
  }
}

TdadCopyWatch *
tdad_copy_watch_new (const char *worktree, GPtrArray *copied)
{
  TdadCopyWatch *self = g_new (TdadCopyWatch, 1);
  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  GHashTableIter each;
  gpointer path;

  *self = (TdadCopyWatch){ g_strdup (worktree),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  for (guint i = 0; i < copied->len; i++)
    g_hash_table_add (paths, g_strdup (copied->pdata[i]));
  add_packages (paths, worktree);
  for (g_hash_table_iter_init (&each, paths); g_hash_table_iter_next (&each, &path, NULL);) {
    guint64 hash = hash_path (worktree, path);

    g_hash_table_insert (self->hashes, g_strdup (path), g_memdup2 (&hash, sizeof hash));
  }
  return self;
}

void
tdad_copy_watch_free (TdadCopyWatch *self)
{
  g_free (self->worktree);
  g_hash_table_unref (self->hashes);
  g_free (self);
}

GPtrArray *
tdad_copy_watch_list_changed (const TdadCopyWatch *self)
{
  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  GPtrArray *changed = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter each;
  gpointer path;

  for (g_hash_table_iter_init (&each, self->hashes); g_hash_table_iter_next (&each, &path, NULL);)
    g_hash_table_add (paths, g_strdup (path));
  add_packages (paths, self->worktree);
  for (g_hash_table_iter_init (&each, paths); g_hash_table_iter_next (&each, &path, NULL);) {
    const guint64 *before = g_hash_table_lookup (self->hashes, path);

    if (hash_path (self->worktree, path) != (before != NULL ? *before : 0))
      g_ptr_array_add (changed, g_strdup (path));
  }
  return changed;
}
