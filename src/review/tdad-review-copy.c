#include "review/tdad-review-copy.h"

#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "project/tdad-naming.h"
#include "workspace/tdad-repository.h"
#include <glib/gstdio.h>
#include <utime.h>

#define COMMIT_DIGITS 10

static gboolean
needs_copy (const TdadFeatureDiff *diff)
{
  return diff->kind != TDAD_FEATURE_DIFF_LANDING && diff->versions != NULL
         && diff->versions->head != NULL;
}

/* Opening a copy sets its folder's time. */
static gboolean
was_opened_lately (const char *copy)
{
  GStatBuf info;

  return g_stat (copy, &info) != 0
         || info.st_mtime * G_USEC_PER_SEC > g_get_real_time () - G_TIME_SPAN_DAY;
}

/* `git worktree remove` is no guard by itself: it deletes ignored files without asking. The name of
 * a copy ends with its commit, so another HEAD means that the user has committed there. */
static gboolean
is_untouched (const char *copy)
{
  g_autofree char *head = tdad_git_resolve (copy, "HEAD");

  if (head == NULL || !g_str_has_prefix (head, copy + strlen (copy) - COMMIT_DIGITS))
    return FALSE;

  g_autofree char *changes = tdad_git_run (copy, NULL, "status", "--porcelain", "--ignored",
                                           "--untracked-files=normal", NULL);
  return changes != NULL && changes[0] == '\0';
}

static void
remove_old_copies (const char *root, const char *pool)
{
  g_autoptr (GPtrArray) names = tdad_file_list (pool, ".");

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *copy = g_build_filename (pool, names->pdata[i], NULL);

    if (!was_opened_lately (copy) && is_untouched (copy))
      g_free (tdad_git_run (root, NULL, "worktree", "remove", copy, NULL));
  }
}

char *
tdad_review_dup_folder (const TdadReview *review, GError **error)
{
  const TdadProject *project = review->status->project;

  if (!needs_copy (review->diff))
    return g_strdup (project->root);

  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);
  if (repository == NULL)
    return NULL;

  /* Not Auto-Pilot's own folder of worktrees, which each run clears as it starts. */
  g_autofree char *pool = g_strconcat (repository->pool, "-review", NULL);
  g_autofree char *slug = tdad_name_new_id (review->feature->node->name, "feature");
  g_autofree char *name
      = g_strdup_printf ("%s-%.*s", slug, COMMIT_DIGITS, review->diff->versions->head);
  g_autofree char *copy = g_build_filename (pool, name, NULL);

  if (!g_file_test (copy, G_FILE_TEST_IS_DIR)) {
    remove_old_copies (project->root, pool);

    g_autofree char *made
        = tdad_git_run (project->root, error, "worktree", "add", "--quiet", "--force", "--detach",
                        copy, review->diff->versions->head, NULL);
    if (made == NULL)
      return NULL;
  }
  g_utime (copy, NULL);
  return g_canonicalize_filename (repository->prefix, copy);
}
