#include "workspace/worktree/tdad-moved-packages.h"

#include "base/tdad-file.h"
#include <dirent.h>
#include <gio/gio.h>

typedef struct {
  const char *checkout;
  const char *worktree;
  const char *path;
  const char *origin; /* where the copy's files really lie, which differs if @path is a link */
  const char *copy;
  GRegex *old_paths; /* matches the origin as its first group, or the checkout */
} Move;

/* The kernel cannot start an interpreter whose path has a space in it, so pip does this too. */
static char *
redirect_first_line (char *text, const char *worktree)
{
  gsize length = strcspn (text, "\n");

  if (!g_str_has_prefix (text, "#!") || !g_str_has_prefix (text + 2, worktree)
      || strchr (worktree, ' ') == NULL)
    return text;

  g_autofree char *old = text;
  return g_strdup_printf ("#!/bin/sh\n'''exec' \"%.*s\" \"$0\" \"$@\"\n' '''%s", (int)length - 2,
                          old + 2, old + length);
}

static gboolean
append_new_path (const GMatchInfo *match, GString *result, gpointer data)
{
  const Move *move = data;
  int start = -1;

  g_match_info_fetch_pos (match, 1, &start, NULL);
  g_string_append (result, start >= 0 ? move->copy : move->worktree);
  return FALSE;
}

static gboolean
rewrite_files (const Move *move, const char *folder, const char *pattern, GError **error)
{
  g_autoptr (GPtrArray) names = tdad_file_list (move->worktree, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *file = g_build_filename (move->worktree, path, NULL);
    g_autofree char *text = g_regex_match_simple (pattern, names->pdata[i], G_REGEX_RAW, 0)
                                    && !g_file_test (file, G_FILE_TEST_IS_SYMLINK)
                                ? tdad_file_read_text (move->worktree, path, NULL)
                                : NULL;

    if (text == NULL || !g_regex_match (move->old_paths, text, 0, NULL))
      continue;

    g_autofree char *moved
        = redirect_first_line (g_regex_replace_eval (move->old_paths, text, -1, 0, 0,
                                                     append_new_path, (gpointer)move, NULL),
                               move->worktree);
    if (!tdad_file_write_text (move->worktree, path, moved, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
redirect_python_environment (const Move *move, GError **error)
{
  g_autofree char *programs = g_build_filename (move->path, "bin", NULL);
  g_autofree char *libraries = g_build_filename (move->path, "lib", NULL);
  g_autoptr (GPtrArray) versions = tdad_file_list (move->worktree, libraries);

  for (guint i = 0; i < versions->len; i++) {
    g_autofree char *site = g_build_filename (libraries, versions->pdata[i], "site-packages", NULL);
    g_autofree char *cache = g_build_filename (site, "__pycache__", NULL);

    tdad_file_remove_tree (move->worktree, cache);
    if (!rewrite_files (move, site, "\\.(pth|egg-link)$|^_+editable.*\\.py$", error))
      return FALSE;
  }
  return rewrite_files (move, programs, "", error);
}

/* The worktree's counterpart of an absolute path, or NULL if it has none. */
static char *
dup_counterpart (const Move *move, const char *target)
{
  if (tdad_path_is_within (target, move->origin))
    return g_strconcat (move->copy, target + strlen (move->origin), NULL);
  if (tdad_path_is_within (target, move->checkout))
    return g_strconcat (move->worktree, target + strlen (move->checkout), NULL);
  return NULL;
}

/* A link may leave the checkout and come back through another link, as `npm link` makes them. */
static char *
dup_new_target (const Move *move, const char *target)
{
  char *moved = dup_counterpart (move, target);
  g_autofree char *real = moved == NULL ? realpath (target, NULL) : NULL;

  if (real != NULL)
    moved = dup_counterpart (move, real);
  return moved != NULL ? moved : g_strdup (target);
}

static gboolean
redirect_link (const Move *move, const char *folder, const char *name, GError **error)
{
  g_autoptr (GFile) link = g_file_new_build_filename (move->worktree, folder, name, NULL);
  g_autofree char *written = g_file_read_link (g_file_peek_path (link), NULL);

  if (written == NULL)
    return TRUE;

  g_autofree char *old_home = g_strconcat (move->origin, folder + strlen (move->path), NULL);
  g_autofree char *new_home = g_build_filename (move->worktree, folder, NULL);
  g_autofree char *old_target = g_canonicalize_filename (written, old_home);
  g_autofree char *present = g_canonicalize_filename (written, new_home);
  g_autofree char *wanted = dup_new_target (move, old_target);
  return g_str_equal (present, wanted)
         || (g_file_delete (link, NULL, error)
             && g_file_make_symbolic_link (link, wanted, NULL, error));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DIR, closedir)

/* By the entries' own types, since node_modules has too many files to look at each. */
static gboolean
redirect_folder (const Move *move, const char *folder, GError **error)
{
  g_autofree char *absolute = g_build_filename (move->worktree, folder, NULL);
  g_autoptr (DIR) listing = opendir (absolute);
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func (g_free);

  for (struct dirent *entry; listing != NULL && (entry = readdir (listing)) != NULL;) {
    if (entry->d_type == DT_REG || g_str_equal (entry->d_name, ".")
        || g_str_equal (entry->d_name, ".."))
      continue;

    g_autofree char *path = g_build_filename (folder, entry->d_name, NULL);
    if (entry->d_type == DT_DIR
        || (entry->d_type == DT_UNKNOWN && tdad_file_is_folder (move->worktree, path))) {
      if (!redirect_folder (move, path, error))
        return FALSE;
    } else {
      g_ptr_array_add (links, g_strdup (entry->d_name));
    }
  }
  for (guint i = 0; i < links->len; i++)
    if (!redirect_link (move, folder, links->pdata[i], error))
      return FALSE;
  return !g_str_has_suffix (folder, "/.bin") || rewrite_files (move, folder, "", error);
}

static gboolean
redirect_file (const char *checkout, const char *worktree, const char *path, GError **error)
{
  g_autofree char *folder = tdad_path_dup_folder (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *origin = g_canonicalize_filename (folder, checkout);
  g_autofree char *copy = g_canonicalize_filename (folder, worktree);

  return redirect_link (&(Move){ checkout, worktree, folder, origin, copy, NULL }, folder, name,
                        error);
}

gboolean
tdad_moved_packages_mend (const char *checkout, const char *worktree, const char *path,
                          GError **error)
{
  if (!tdad_file_is_folder (worktree, path))
    return redirect_file (checkout, worktree, path, error);

  g_autofree char *source = g_build_filename (checkout, path, NULL);
  g_autofree char *origin = realpath (source, NULL);
  if (origin == NULL)
    return TRUE;

  g_autofree char *copy = g_build_filename (worktree, path, NULL);
  g_autofree char *settings = g_build_filename (path, "pyvenv.cfg", NULL);
  g_autofree char *escaped_origin = g_regex_escape_string (origin, -1);
  g_autofree char *escaped_checkout = g_regex_escape_string (checkout, -1);
  g_autofree char *pattern
      = g_strdup_printf ("(?:(%s)|%s)(?=[/:'\"\\r\\n]|$)", escaped_origin, escaped_checkout);
  g_autoptr (GRegex) old_paths = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  const Move move = { checkout, worktree, path, origin, copy, old_paths };

  return tdad_file_exists (worktree, settings) ? redirect_python_environment (&move, error)
                                               : redirect_folder (&move, path, error);
}
