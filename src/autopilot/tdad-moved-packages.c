#include "autopilot/tdad-moved-packages.h"

#include "base/tdad-file.h"
#include <gio/gio.h>

typedef struct {
  const char *worktree;
  GRegex *checkout;
} Move;

/* The kernel cannot start an interpreter whose path has a space in it, so pip does this too. */
static char *
mend_first_line (char *text, const char *worktree)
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

    if (text == NULL || !g_regex_match (move->checkout, text, 0, NULL))
      continue;

    g_autofree char *moved = mend_first_line (
        g_regex_replace_literal (move->checkout, text, -1, 0, move->worktree, 0, NULL),
        move->worktree);
    if (!tdad_file_write_text (move->worktree, path, moved, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
mend_python_environment (const char *checkout, const char *worktree, const char *path,
                         GError **error)
{
  g_autofree char *settings = g_build_filename (path, "pyvenv.cfg", NULL);

  if (!tdad_file_exists (worktree, settings))
    return TRUE;

  g_autofree char *escaped = g_regex_escape_string (checkout, -1);
  g_autofree char *pattern = g_strconcat (escaped, "(?=[/'\"\\r\\n]|$)", NULL);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autofree char *programs = g_build_filename (path, "bin", NULL);
  g_autofree char *libraries = g_build_filename (path, "lib", NULL);
  g_autoptr (GPtrArray) versions = tdad_file_list (worktree, libraries);
  Move move = { worktree, regex };

  for (guint i = 0; i < versions->len; i++) {
    g_autofree char *site = g_build_filename (libraries, versions->pdata[i], "site-packages", NULL);
    g_autofree char *cache = g_build_filename (site, "__pycache__", NULL);

    tdad_file_remove_tree (worktree, cache);
    if (!rewrite_files (&move, site, "\\.(pth|egg-link)$|^_+editable.*\\.py$", error))
      return FALSE;
  }
  return rewrite_files (&move, programs, "", error);
}

/* npm's links are relative. Those to a workspace of the repository must stay so. */
static gboolean
mend_links (const char *checkout, const char *worktree, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = tdad_file_list (worktree, folder);
  g_autofree char *origin = g_build_filename (checkout, folder, NULL);

  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autoptr (GFile) link = g_file_new_build_filename (worktree, path, NULL);
    g_autofree char *written = g_file_read_link (g_file_peek_path (link), NULL);
    g_autofree char *target = written != NULL ? g_canonicalize_filename (written, origin) : NULL;

    if (target == NULL && name[0] == '@' && !mend_links (checkout, worktree, path, error))
      return FALSE;
    if (target != NULL && !tdad_path_is_within (target, checkout)
        && !(g_file_delete (link, NULL, error)
             && g_file_make_symbolic_link (link, target, NULL, error)))
      return FALSE;
  }
  return TRUE;
}

gboolean
tdad_moved_packages_mend (const char *checkout, const char *worktree, const char *path,
                          GError **error)
{
  return g_str_has_suffix (path, "node_modules")
             ? mend_links (checkout, worktree, path, error)
             : mend_python_environment (checkout, worktree, path, error);
}
