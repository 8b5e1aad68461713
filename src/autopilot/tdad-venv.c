#include "autopilot/tdad-venv.h"

#include "base/tdad-file.h"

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

gboolean
tdad_venv_relocate (const char *checkout, const char *worktree, const char *path, GError **error)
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
