#include "git/tdad-diff.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include "process/tdad-command.h"
#include <glib/gstdio.h>

/* Runs @argv in a scratch folder, where @contents are the files `a`, `b` and so on. */
static TdadCommand *
run_on_files (GBytes *const *contents, guint count, const char *const *argv, GError **error)
{
  g_autofree char *made = g_dir_make_tmp ("tdad-diff-XXXXXX", error);
  g_autofree char *folder = made != NULL ? realpath (made, NULL) : NULL;
  g_autoptr (GBytes) nothing = g_bytes_new ("", 0);
  gboolean has_files = folder != NULL;

  for (guint i = 0; has_files && i < count; i++)
    has_files = tdad_file_write (folder, (char[]){ (char)('a' + i), '\0' },
                                 contents[i] != NULL ? contents[i] : nothing, error);

  TdadCommand *git = has_files ? tdad_command_run (folder, argv, NULL, error) : NULL;
  for (guint i = 0; folder != NULL && i < count; i++)
    tdad_file_remove_tree (folder, (char[]){ (char)('a' + i), '\0' });
  if (folder != NULL)
    g_rmdir (folder);
  return git;
}

char *
tdad_diff_file (const char *path, GBytes *before, GBytes *after, GError **error)
{
  g_autoptr (TdadCommand) git
      = run_on_files ((GBytes *[]){ before, after }, 2,
                      (const char *[]){ "git", "diff", "--no-index", "--no-color", "--no-ext-diff",
                                        "--ignore-cr-at-eol", "a", "b", NULL },
                      error);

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

char *
tdad_diff_commits (const char *root, const char *from, const char *to, GError **error)
{
  g_autoptr (TdadCommand) git
      = tdad_git_command (root, NULL,
                          WORDS ("-c", "core.quotePath=false", "diff-tree", "--patch",
                                 "--find-renames", "--relative", "--end-of-options", from, to),
                          error);

  return git != NULL ? tdad_text_from_output (g_bytes_get_data (git->output, NULL),
                                              g_bytes_get_size (git->output))
                     : NULL;
}

GBytes *
tdad_diff_merge (GBytes *base, GBytes *yours, GBytes *incoming, gboolean *has_conflicts)
{
  g_autoptr (TdadCommand) git
      = run_on_files ((GBytes *[]){ yours, base, incoming }, 3,
                      (const char *[]){ "git", "merge-file", "--stdout", "-L", "yours", "-L",
                                        "base", "-L", "incoming", "a", "b", "c", NULL },
                      NULL);

  /* Up to 127, the exit code counts the conflicts. */
  if (git == NULL || git->exit_code < 0 || git->exit_code > G_MAXINT8)
    return NULL;
  *has_conflicts = git->exit_code > 0;
  return g_bytes_ref (git->output);
}

GBytes *
tdad_diff_carry_over (GBytes *before, GBytes *after, GBytes *onto)
{
  g_autoptr (TdadCommand) git = run_on_files (
      (GBytes *[]){ onto, before, after }, 3,
      (const char *[]){ "git", "merge-file", "--stdout", "--ours", "a", "b", "c", NULL }, NULL);

  return git != NULL && git->exit_code == 0 ? g_bytes_ref (git->output) : NULL;
}
