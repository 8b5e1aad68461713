#include "review/tdad-review-copy.h"

#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "project/tdad-naming.h"
#include "workspace/tdad-repository.h"

#define COMMIT_DIGITS 10

gboolean
tdad_review_needs_copy (const TdadReview *review)
{
  return review->kind != TDAD_REVIEW_LANDING && review->versions != NULL
         && review->versions->head != NULL;
}

/* git itself refuses to remove a worktree with uncommitted work. */
static void
remove_old_copies (const char *root, const char *pool)
{
  g_autoptr (GPtrArray) names = tdad_file_list (pool, ".");

  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *copy = g_build_filename (pool, name, NULL);
    g_autofree char *head
        = tdad_file_get_change_time (pool, name) < g_get_real_time () - G_TIME_SPAN_DAY
              ? tdad_git_resolve (copy, "HEAD")
              : NULL;

    if (head != NULL && strlen (name) > COMMIT_DIGITS
        && g_str_has_prefix (head, name + strlen (name) - COMMIT_DIGITS))
      g_free (tdad_git_run (root, NULL, "worktree", "remove", copy, NULL));
  }
}

char *
tdad_review_dup_folder (const TdadReview *review, GError **error)
{
  const TdadProject *project = review->status->project;

  if (!tdad_review_needs_copy (review))
    return g_strdup (project->root);

  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);
  if (repository == NULL)
    return NULL;

  /* A run clears its own pool as it starts. */
  g_autofree char *pool = g_strconcat (repository->pool, "-review", NULL);
  g_autofree char *slug = tdad_name_new_id (review->feature->node->name, "feature");
  g_autofree char *name = g_strdup_printf ("%s-%.*s", slug, COMMIT_DIGITS, review->versions->head);
  g_autofree char *copy = g_build_filename (pool, name, NULL);

  if (!g_file_test (copy, G_FILE_TEST_IS_DIR)) {
    remove_old_copies (project->root, pool);

    g_autofree char *made
        = tdad_git_run (project->root, error, "worktree", "add", "--quiet", "--force", "--detach",
                        copy, review->versions->head, NULL);
    if (made == NULL)
      return NULL;
  }
  return g_canonicalize_filename (repository->prefix, copy);
}
