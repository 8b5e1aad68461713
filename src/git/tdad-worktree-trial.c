#include "git/tdad-worktree-trial.h"

#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include <glib/gi18n.h>

/* Filter → one tracked file that goes through it. Git LFS is known to work in worktrees, and its
 * files are too large to write for a trial. */
static GHashTable *
find_filtered_files (const char *top)
{
  g_autoptr (GHashTable) settings = tdad_text_set_new ();
  GHashTable *samples = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  tdad_git_list (
      top, settings,
      WORDS ("config", "-z", "--name-only", "--get-regexp", "^filter\\..+\\.(smudge|process)$"),
      NULL);

  g_autoptr (GPtrArray) keys = tdad_text_set_list (settings);
  for (guint i = 0; i < keys->len; i++) {
    const char *start = (char *)keys->pdata[i] + strlen ("filter.");
    g_autofree char *filter = g_strndup (start, strrchr (start, '.') - start);
    g_autofree char *pattern = g_strdup_printf (":(attr:filter=%s)", filter);
    g_autoptr (GHashTable) found = tdad_text_set_new ();

    if (!g_str_equal (filter, "lfs"))
      tdad_git_list (top, found, WORDS ("ls-files", "-z", "--", pattern), NULL);

    g_autoptr (GPtrArray) paths = tdad_text_set_list (found);
    if (paths->len > 0)
      g_hash_table_insert (samples, g_steal_pointer (&filter), g_strdup (paths->pdata[0]));
  }
  return samples;
}

/* Unless a filter is marked as required, git goes on with the unfiltered content. */
static gboolean
reads_alike (const char *top, const char *scratch, const char *path)
{
  g_autoptr (GBytes) here = tdad_git_read_file (top, "HEAD", path);
  g_autoptr (GBytes) there = tdad_git_read_file (scratch, "HEAD", path);

  return here == NULL || (there != NULL && g_bytes_equal (here, there));
}

static char *
find_failing_filter (const char *top, const char *scratch)
{
  g_autoptr (GHashTable) samples = find_filtered_files (top);
  g_autoptr (GPtrArray) filters = tdad_text_set_list (samples);
  char *failing = NULL;

  /* Any other reason for which no worktree can be made is reported when the run needs one. */
  if (filters->len == 0 || !tdad_worktree_add (top, scratch, "HEAD", NULL))
    return NULL;
  /* A filter's program may itself be a file of the repository. */
  GIT (scratch, NULL, "reset", "--quiet", "--hard");
  GIT (scratch, NULL, "checkout", "HEAD", "--", ":(glob)**/.gitattributes");
  for (guint i = 0; failing == NULL && i < filters->len; i++)
    if (!reads_alike (top, scratch, g_hash_table_lookup (samples, filters->pdata[i])))
      failing = g_strdup (filters->pdata[i]);
  tdad_worktree_remove (top, scratch);
  return failing;
}

char *
tdad_worktree_find_obstacle (const char *top, const char *scratch)
{
  if (tdad_git_is_set (top, "core.sparseCheckout")
      && GIT (top, NULL, "config", "--get-regexp",
              "^(remote\\..+\\.promisor|extensions\\.partialclone)$"))
    return g_strdup (_("this is a sparse checkout of a partial clone, and a worktree would "
                       "download all the other files"));

  g_autofree char *filter = find_failing_filter (top, scratch);
  return filter != NULL
             ? g_strdup_printf (_("the git filter “%s” does not work in a worktree"), filter)
             : NULL;
}
