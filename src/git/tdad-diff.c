#include "git/tdad-diff.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-command.h"
#include <glib/gstdio.h>

char *
tdad_diff_file (const char *path, GBytes *before, GBytes *after, GError **error)
{
  g_autofree char *made = g_dir_make_tmp ("tdad-diff-XXXXXX", error);
  g_autofree char *folder = made != NULL ? realpath (made, NULL) : NULL;
  g_autoptr (GBytes) nothing = g_bytes_new ("", 0);
  g_autoptr (TdadCommand) git = NULL;

  if (folder == NULL)
    return NULL;
  if (tdad_file_write (folder, "a", before != NULL ? before : nothing, error)
      && tdad_file_write (folder, "b", after != NULL ? after : nothing, error))
    git = tdad_command_run (folder,
                            (const char *[]){ "git", "diff", "--no-index", "--no-color",
                                              "--no-ext-diff", "--ignore-cr-at-eol", "a", "b",
                                              NULL },
                            NULL, error);
  tdad_file_remove_tree (folder, "a");
  tdad_file_remove_tree (folder, "b");
  g_rmdir (folder);
  if (git == NULL)
    return NULL;

  g_autofree char *output = tdad_text_from_output (g_bytes_get_data (git->output, NULL),
                                                   g_bytes_get_size (git->output));
  const char *hunks = strstr (output, "\n@@ ");
  return g_strdup_printf ("--- %s%s\n+++ %s%s%s", before != NULL ? "a/" : "",
                          before != NULL ? path : "/dev/null", after != NULL ? "b/" : "",
                          after != NULL ? path : "/dev/null", hunks != NULL ? hunks : "\n");
}

char *
tdad_diff_commit (const char *root, const char *commit, GError **error)
{
  g_autofree char *output
      = tdad_git_run (root, error, "-c", "core.quotePath=false", "diff-tree", "--patch", "--root",
                      "--no-commit-id", "--relative", "--end-of-options", commit, NULL);

  return output != NULL ? tdad_text_from_output (output, strlen (output)) : NULL;
}
