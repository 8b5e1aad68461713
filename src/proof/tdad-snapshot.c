#include "proof/tdad-snapshot.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"
#include "project/tdad-project.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

typedef struct {
  TdadSnapshot *snapshot;
  const char *root;
  const TdadSnapshot *earlier;
  TdadVersionCache *cache;
  gboolean has_filter;
} Walk;

static void add_path (Walk *walk, const char *path);

static gboolean
is_tracked (const Walk *walk, const char *path)
{
  const TdadGitStatus *git = walk->snapshot->git;

  if (git == NULL)
    return FALSE;

  g_autofree char *from_top = tdad_git_place_dup_from_top (git->place, path);
  return tdad_index_file_find (git->index, from_top) != NULL;
}

static void
put (Walk *walk, const char *path, char *version, gboolean is_in_index)
{
  g_hash_table_insert (walk->snapshot->versions, g_strdup (path), version);
  if (!is_in_index && !is_tracked (walk, path))
    g_hash_table_add (walk->snapshot->untracked, g_strdup (path));
}

static void
add_folder (Walk *walk, const char *path)
{
  static const char *const installed[] = { "node_modules", ".venv", "venv", NULL };
  g_autoptr (GPtrArray) names = tdad_file_list (walk->root, path);

  g_ptr_array_add (walk->snapshot->folders, g_strdup (path));
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *child = g_build_filename (path, names->pdata[i], NULL);

    if (g_str_equal (names->pdata[i], ".git"))
      put (walk, child, g_strdup (TDAD_VERSION_REPOSITORY), FALSE);
    else if (!g_strv_contains (installed, names->pdata[i]))
      add_path (walk, child);
  }
}

/* @entry may be NULL. */
static void
add_stamped (Walk *walk, const char *path, const TdadStamp *stamp, const TdadIndexEntry *entry)
{
  if (tdad_own_files_is_local (path) || tdad_path_is_litter (path))
    return;

  TdadFileFacts facts = {
    .root = walk->root,
    .path = path,
    .stamp = stamp,
    .stamped_at = walk->snapshot->taken_at,
    .index = entry != NULL ? walk->snapshot->git->index : NULL,
    .entry = entry,
    .distrusts_index
    = walk->has_filter || (walk->earlier != NULL && stamp->changed >= walk->earlier->taken_at),
  };
  g_autofree char *version = tdad_version_look_up (walk->cache, &facts);
  if (version == NULL)
    add_folder (walk, path);
  else if (version[0] != '\0')
    put (walk, path, g_steal_pointer (&version), entry != NULL);
}

static void
add_path (Walk *walk, const char *path)
{
  g_autofree char *file = g_build_filename (walk->root, path, NULL);
  TdadStamp stamp = tdad_stamp_take (file);

  add_stamped (walk, path, &stamp, NULL);
}

/* .tdad/ is always walked whole, so that a link in place of a folder shows as one. */
static gboolean
is_walked (const char *path)
{
  return path[0] == '.' && tdad_path_is_within (path, TDAD_FOLDER);
}

static gboolean
names_filter (const char *folder, const char *path)
{
  g_autofree char *text = tdad_file_read_text (folder, path, NULL);

  return text != NULL && g_regex_match_simple ("\\bfilter=(?!lfs\\b)", text, 0, 0);
}

/* A clean filter may turn different files of one size into the same object. That of Git LFS cannot.
 */
static gboolean
has_filter (const TdadGitStatus *git)
{
  for (guint i = 0; i < git->index->entries->len; i++) {
    const char *path = tdad_index_file_get (git->index, i)->path;

    if (g_str_has_suffix (path, ".gitattributes") && names_filter (git->place->top, path))
      return TRUE;
  }
  return names_filter (git->place->common_folder, "info/attributes");
}

static void
add_tracked (Walk *walk, const TdadGitStatus *git)
{
  for (guint i = git->first; i < git->end; i++) {
    const TdadIndexEntry *entry = tdad_index_file_get (git->index, i);
    g_autofree char *relative = git->place->prefix[0] != '\0'
                                    ? tdad_git_place_dup_relative (git->place, entry->path)
                                    : NULL;
    const char *path = relative != NULL ? relative : entry->path;

    if (!is_walked (path))
      add_stamped (walk, path, &git->stamps[i], entry);
  }
}

static void
add_if_new (Walk *walk, const char *path)
{
  if (!is_walked (path) && !g_hash_table_contains (walk->snapshot->versions, path))
    add_path (walk, path);
}

static void
add_untracked (Walk *walk, const TdadGitStatus *git)
{
  for (guint i = 0; i < git->others->untracked->len; i++) {
    g_autofree char *path
        = tdad_git_place_dup_relative (git->place, git->others->untracked->pdata[i]);

    if (g_str_has_suffix (path, "/"))
      path[strlen (path) - 1] = '\0';
    add_if_new (walk, path);
  }
  for (guint i = 0; i < git->others->folders->len; i++)
    g_ptr_array_add (walk->snapshot->folders,
                     tdad_git_place_dup_relative (git->place, git->others->folders->pdata[i]));
}

static void
add_earlier (Walk *walk)
{
  GHashTableIter iter;
  gpointer path = NULL;

  for (g_hash_table_iter_init (&iter, walk->earlier->versions);
       g_hash_table_iter_next (&iter, &path, NULL);)
    add_if_new (walk, path);
}

static void
add_runner_config (Walk *walk)
{
  g_autoptr (GPtrArray) names = tdad_file_list (walk->root, "");

  for (guint i = 0; i < names->len; i++)
    if (tdad_path_is_runner_config (names->pdata[i]))
      add_path (walk, names->pdata[i]);
}

TdadSnapshot *
tdad_snapshot_new_empty (void)
{
  TdadSnapshot *self = g_new0 (TdadSnapshot, 1);

  self->versions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->untracked = tdad_text_set_new ();
  self->folders = g_ptr_array_new_with_free_func (g_free);
  return self;
}

TdadSnapshot *
tdad_snapshot_take (const char *root, const TdadSnapshot *earlier, GError **error)
{
  g_autoptr (TdadSnapshot) self = tdad_snapshot_new_empty ();
  Walk walk = { self, root, .earlier = earlier };

  if (!g_file_test (root, G_FILE_TEST_IS_DIR)) {
    tdad_fail_cannot_run (error, _("%s has been deleted"), root);
    return NULL;
  }
  self->taken_at = tdad_stamp_get_time ();
  if (tdad_git_is_repository (root)) {
    self->git = earlier != NULL ? tdad_git_status_take_thoroughly (root, error)
                                : tdad_git_status_take (root, error);
    if (self->git == NULL)
      return NULL;
  }
  walk.cache = tdad_version_cache_get (self->git != NULL ? self->git->place->common_folder : root);
  if (self->git == NULL) {
    add_folder (&walk, "");
  } else {
    add_path (&walk, TDAD_FOLDER);
    add_runner_config (&walk);
    walk.has_filter = has_filter (self->git);
    add_tracked (&walk, self->git);
    add_untracked (&walk, self->git);
    if (earlier != NULL)
      add_earlier (&walk);
  }
  tdad_version_cache_save (walk.cache);
  return g_steal_pointer (&self);
}

void
tdad_snapshot_free (TdadSnapshot *self)
{
  g_hash_table_unref (self->versions);
  g_hash_table_unref (self->untracked);
  g_ptr_array_unref (self->folders);
  g_clear_pointer (&self->git, tdad_git_status_free);
  g_free (self);
}

const char *
tdad_snapshot_get (const TdadSnapshot *self, const char *path)
{
  const char *version = g_hash_table_lookup (self->versions, path);

  return version != NULL ? version : TDAD_VERSION_ABSENT;
}

/* Returns how many paths both have. */
static guint
add_differences (GHashTable *changed, const TdadSnapshot *one, const TdadSnapshot *other)
{
  guint n_shared = 0;
  GHashTableIter iter;
  gpointer path = NULL;
  gpointer version = NULL;

  for (g_hash_table_iter_init (&iter, one->versions);
       g_hash_table_iter_next (&iter, &path, &version);) {
    const char *others = g_hash_table_lookup (other->versions, path);

    n_shared += others != NULL;
    if (!g_str_equal (others != NULL ? others : TDAD_VERSION_ABSENT, version))
      g_hash_table_add (changed, g_strdup (path));
  }
  return n_shared;
}

GPtrArray *
tdad_snapshot_compare (const TdadSnapshot *before, const TdadSnapshot *after)
{
  g_autoptr (GHashTable) changed = tdad_text_set_new ();

  /* The second pass can only find removed files. */
  if (add_differences (changed, after, before) < g_hash_table_size (before->versions))
    add_differences (changed, before, after);
  return tdad_text_set_list (changed);
}

TdadSnapshot *
tdad_snapshot_from_json (JsonObject *json)
{
  TdadSnapshot *self = tdad_snapshot_new_empty ();
  g_autoptr (GList) names = json != NULL ? json_object_get_members (json) : NULL;

  for (GList *name = names; name != NULL; name = name->next) {
    g_autofree char *path = g_uri_unescape_string (name->data, NULL);
    const char *version = tdad_json_get_string (json, name->data);

    if (path != NULL && version != NULL)
      g_hash_table_insert (self->versions, g_steal_pointer (&path), g_strdup (version));
  }
  return self;
}
