#include "git/tdad-worktree.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include <glib/gi18n.h>

#define GIT(folder, error, ...) tdad_git_do (folder, NULL, WORDS (__VA_ARGS__), error)

/* Without its own .git, git would act on whichever repository lies further up. */
static gboolean
check_present (const char *worktree, GError **error)
{
  return tdad_file_exists (worktree, ".git")
         || tdad_fail_cannot_run (error, _("the worktree %s has been deleted"), worktree);
}

void
tdad_worktree_remove (const char *repository, const char *worktree)
{
  g_autofree char *pool = g_path_get_dirname (worktree);
  g_autofree char *name = g_path_get_basename (worktree);

  tdad_file_remove_tree (pool, name);
  GIT (repository, NULL, "worktree", "remove", "--force", "--force", worktree);
}

gboolean
tdad_worktree_add (const char *repository, const char *worktree, const char *commit, GError **error)
{
  tdad_worktree_remove (repository, worktree);
  return GIT (repository, error, "worktree", "add", "--quiet", "--force", "--force", "--detach",
              "--no-checkout", worktree, commit);
}

static gboolean
clean (const char *worktree, GPtrArray *kept, gboolean drop_ignored, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GRegex) special = g_regex_new ("[][*?\\\\ ]", 0, 0, NULL);

  g_strv_builder_add_many (builder, "clean", drop_ignored ? "-ffdxq" : "-ffdq",
                           "--exclude=node_modules", NULL);
  for (guint i = 0; i < kept->len; i++) {
    g_autofree char *escaped = g_regex_replace (special, kept->pdata[i], -1, 0, "\\\\\\0", 0, NULL);
    g_autofree char *option = g_strconcat ("--exclude=/", escaped, NULL);
    g_strv_builder_add (builder, option);
  }

  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  return tdad_git_do (worktree, NULL, (const char *const *)arguments, error);
}

static gboolean
point_head (const char *worktree, const char *commit, const char *branch, GError **error)
{
  if (!check_present (worktree, error))
    return FALSE;
  if (branch == NULL)
    return GIT (worktree, error, "update-ref", "--no-deref", "HEAD", commit);
  return GIT (worktree, error, "update-ref", "--no-deref", branch, commit)
         && GIT (worktree, error, "symbolic-ref", "HEAD", branch);
}

gboolean
tdad_worktree_check_out (const char *worktree, const char *commit, const char *branch,
                         GPtrArray *kept, gboolean drop_ignored, GError **error)
{
  return point_head (worktree, commit, branch, error)
         && GIT (worktree, error, "reset", "--quiet", "--hard", commit)
         && clean (worktree, kept, drop_ignored, error);
}

gboolean
tdad_worktree_reclaim (const char *worktree, const char *commit, const char *branch, GError **error)
{
  g_autofree char *own
      = check_present (worktree, error)
            ? tdad_git_run (worktree, error, "rev-parse", "--absolute-git-dir", NULL)
            : NULL;

  if (own == NULL)
    return FALSE;
  /* A new index has no files that git was told to overlook, and no lock of a killed command. */
  tdad_file_remove_tree (own, "index");
  tdad_file_remove_tree (own, "index.lock");
  return point_head (worktree, commit, branch, error)
         && GIT (worktree, error, "reset", "--quiet", commit);
}

static gboolean
has_staged (const char *worktree)
{
  return !GIT (worktree, NULL, "diff", "--cached", "--quiet");
}

char *
tdad_worktree_save (const char *worktree, GPtrArray *paths, const char *message, GError **error)
{
  g_autoptr (GBytes) input = tdad_git_join_paths (paths, "");
  g_autofree char *merging = tdad_git_resolve (worktree, "MERGE_HEAD");

  if (!check_present (worktree, error)
      || (paths->len > 0
          && !tdad_git_do (
              worktree, input,
              WORDS ("update-index", "--add", "--remove", "--replace", "-z", "--stdin"), error)))
    return NULL;
  if ((merging != NULL || has_staged (worktree))
      && !GIT (worktree, error, "commit", "--quiet", "--no-gpg-sign", "-m", message))
    return NULL;
  return tdad_git_run (worktree, error, "rev-parse", "HEAD", NULL);
}

static GPtrArray *
combine (const char *worktree, const char *const *arguments, GError **error)
{
  g_autoptr (GHashTable) conflicts = tdad_text_set_new ();
  g_autoptr (GError) cause = NULL;

  if (!check_present (worktree, error))
    return NULL;
  if (!tdad_git_do (worktree, NULL, arguments, &cause)
      && (!tdad_git_list (worktree, conflicts,
                          WORDS ("diff", "-z", "--name-only", "--diff-filter=U"), NULL)
          || g_hash_table_size (conflicts) == 0)) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return NULL;
  }
  return tdad_text_set_list (conflicts);
}

GPtrArray *
tdad_worktree_merge (const char *worktree, const char *commit, gboolean squash, GError **error)
{
  return combine (worktree,
                  WORDS ("merge", "--quiet", "--no-commit", "--no-rerere-autoupdate",
                         "--no-verify-signatures", "--allow-unrelated-histories",
                         squash ? "--squash" : "--no-squash", squash ? "--ff" : "--no-ff", commit),
                  error);
}

GPtrArray *
tdad_worktree_pick (const char *worktree, const char *commit, GError **error)
{
  return combine (worktree, WORDS ("cherry-pick", "--no-commit", "--no-rerere-autoupdate", commit),
                  error);
}

gboolean
tdad_worktree_take_file (const char *worktree, const char *commit, const char *path, GError **error)
{
  g_autofree char *object = g_strconcat (commit, ":", path, NULL);
  g_autofree char *literal = g_strconcat (":(literal)", path, NULL);

  if (GIT (worktree, NULL, "cat-file", "-e", object))
    return GIT (worktree, error, "checkout", "--quiet", commit, "--", literal);
  return GIT (worktree, error, "rm", "--quiet", "--force", "--ignore-unmatch", "--", literal);
}

gboolean
tdad_worktree_commit (const char *worktree, const char *message, GCancellable *cancel,
                      GError **error)
{
  return !has_staged (worktree)
         || tdad_git_do_with_hooks (worktree, NULL, WORDS ("commit", "--quiet", "-m", message),
                                    cancel, error);
}

gboolean
tdad_worktree_try_hooks (const char *worktree, const char *message, GCancellable *cancel)
{
  return tdad_git_do_with_hooks (
      worktree, NULL, WORDS ("commit", "--quiet", "--allow-empty", "-m", message), cancel, NULL);
}

gboolean
tdad_git_advance_branch (const char *repository, const char *branch, const char *from,
                         const char *to, GError **error)
{
  g_autofree char *checkout = tdad_git_find_checkout (repository, branch, error);
  g_autofree char *tip = tdad_git_resolve (repository, branch);

  if (checkout == NULL)
    return FALSE;
  /* It is checked out nowhere then, but the rebase would end by overwriting it. */
  if (checkout[0] == '\0' && tdad_git_is_rebasing (repository, branch))
    return tdad_fail_cannot_run (error, _("%s is being rebased; retry when that is finished"),
                                 tdad_git_shorten_branch (branch));
  /* A fast-forward would also go over commits that the user has just taken off the branch. */
  if (checkout[0] == '\0' || g_strcmp0 (tip, from) != 0)
    return GIT (repository, error, "update-ref", "-m", "tdad: land", branch, to, from);
  return GIT (checkout, error, "merge", "--quiet", "--ff-only", "--no-overwrite-ignore",
              "--no-autostash", "--no-squash", "--no-verify-signatures", to);
}
