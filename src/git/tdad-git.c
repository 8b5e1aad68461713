#include "git/tdad-git.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git-failure.h"
#include "git/tdad-git-status.h"
#include "git/tdad-refs.h"
#include <glib/gi18n.h>

#define LOCK_WAIT_MS 4000
#define LOCK_POLL_MS 100

/* Long enough to type a passphrase into the desktop's dialog. */
#define SIGNING_MINUTES 2

char *
tdad_git_run (const char *root, GError **error, ...)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  va_list args;

  va_start (args, error);
  for (char *argument; (argument = va_arg (args, char *)) != NULL;)
    g_ptr_array_add (arguments, argument);
  va_end (args);

  g_autoptr (TdadCommand) git
      = tdad_git_command (root, NULL, (const char *const *)arguments->pdata, error);
  return git != NULL ? tdad_command_dup_text (git) : NULL;
}

gboolean
tdad_git_is_repository (const char *root)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, NULL);

  /* A project in an ignored folder of some other repository is not in that one. */
  return place != NULL
         && (place->prefix[0] == '\0' || tdad_git_is_tracked (root, "")
             || !GIT (root, NULL, "check-ignore", "."));
}

char *
tdad_git_dup_top (const char *root, GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, error);

  return place != NULL ? g_strdup (place->top) : NULL;
}

gboolean
tdad_git_check_opens (const char *root, GError **error)
{
  g_autoptr (TdadCommand) git
      = tdad_command_run (root, WORDS ("git", "rev-parse", "--git-dir"), NULL, NULL);

  if (git == NULL || git->exit_code == 0)
    return TRUE;
  if (strstr (git->complaint, "safe.directory") != NULL) {
    g_autofree char *top = tdad_file_find_upwards (root, ".git");
    g_autofree char *quoted = g_shell_quote (top != NULL ? top : root);

    return tdad_fail_cannot_run (
        error,
        _("git refuses this repository because another user owns it; if you trust it, run `git "
          "config --global --add safe.directory %s`"),
        quoted);
  }
  return !tdad_file_exists (root, ".git")
         || tdad_git_fail (error, WORDS ("rev-parse"), git->complaint);
}

static gboolean
wait_until_gone (const char *file)
{
  for (guint waited = 0; g_file_test (file, G_FILE_TEST_EXISTS); waited += LOCK_POLL_MS) {
    if (waited >= LOCK_WAIT_MS)
      return FALSE;
    g_usleep (LOCK_POLL_MS * G_TIME_SPAN_MILLISECOND);
  }
  return TRUE;
}

gboolean
tdad_git_check_can_commit (const char *root, GError **error)
{
  g_autofree char *author = tdad_git_run (root, NULL, "var", "GIT_AUTHOR_IDENT", NULL);
  g_autofree char *committer = tdad_git_run (root, NULL, "var", "GIT_COMMITTER_IDENT", NULL);
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, error);

  if (place == NULL)
    return FALSE;

  g_autofree char *lock_file = g_build_filename (place->git_folder, "index.lock", NULL);
  if (author == NULL || committer == NULL)
    return tdad_fail_cannot_run (error, "%s",
                                 _("git does not know who you are, so it cannot commit; set "
                                   "user.name and user.email with `git config --global`"));
  if (tdad_git_is_rebasing (root, NULL))
    return tdad_fail_cannot_run (error, "%s", _("a rebase is under way here; finish it first"));
  if (!wait_until_gone (lock_file))
    return tdad_fail_cannot_run (
        error, _("%s exists, so git cannot commit; if no git is running, delete it"), lock_file);
  return TRUE;
}

gboolean
tdad_git_is_set (const char *root, const char *setting)
{
  g_autofree char *value = tdad_git_run (root, NULL, "config", "--type=bool", setting, NULL);

  return g_strcmp0 (value, "true") == 0;
}

gboolean
tdad_git_check_can_sign (const char *root, GCancellable *cancel, GError **error)
{
  if (!tdad_git_is_set (root, "commit.gpgSign"))
    return TRUE;

  g_autofree char *empty = tdad_git_run (root, error, "mktree", NULL);
  g_autoptr (GError) cause = NULL;
  if (empty == NULL)
    return FALSE;
  if (tdad_git_do_signing (root, NULL, WORDS ("commit-tree", "-S", "-m", "Signing test", empty),
                           SIGNING_MINUTES, cancel, &cause))
    return TRUE;
  return !g_cancellable_set_error_if_cancelled (cancel, error)
         && tdad_fail_cannot_run (
             error,
             _("commits here are signed (commit.gpgSign), but signing does not work unattended. "
               "Unlock your key first, with ssh-add or gpg-agent, for as long as the run will "
               "take. A test commit ended with: %s"),
             cause->message);
}

gboolean
tdad_git_is_ancestor (const char *root, const char *ancestor, const char *commit)
{
  return GIT (root, NULL, "merge-base", "--is-ancestor", ancestor, commit);
}

char *
tdad_git_resolve (const char *root, const char *name)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, NULL);

  return place != NULL ? tdad_refs_resolve (place, name) : NULL;
}

char *
tdad_git_dup_branch (const char *root)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, NULL);

  return place != NULL ? tdad_refs_dup_branch (place) : NULL;
}

const char *
tdad_git_shorten_branch (const char *branch)
{
  return branch + strlen (TDAD_BRANCHES);
}

char *
tdad_git_find_checkout (const char *root, const char *branch, GError **error)
{
  g_autofree char *here = tdad_git_dup_branch (root);

  if (g_strcmp0 (here, branch) == 0)
    return tdad_git_dup_top (root, error);
  return tdad_git_run (root, error, "for-each-ref", "--format=%(worktreepath)", branch, NULL);
}

GPtrArray *
tdad_git_list_tracked (const char *root, TdadPathFilter is_wanted, GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, error);
  g_autoptr (TdadIndexFile) index
      = place != NULL ? tdad_index_file_load (place, NULL, error) : NULL;
  guint first = 0;
  guint end = 0;

  if (index == NULL)
    return NULL;

  GPtrArray *paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  tdad_index_file_seek_prefix (index, tdad_git_place_get_scope (place), &first, &end);
  for (guint i = first; i < end; i++) {
    const char *from_top = tdad_index_file_get (index, i)->path;
    g_autofree char *relative
        = place->prefix[0] != '\0' ? tdad_git_place_dup_relative (place, from_top) : NULL;
    const char *path = relative != NULL ? relative : from_top;

    if (is_wanted == NULL || is_wanted (path))
      g_ptr_array_add (paths, g_strdup (path));
  }
  if (place->prefix[0] != '\0')
    g_ptr_array_sort (paths, tdad_text_compare);
  return paths;
}

gboolean
tdad_git_is_tracked (const char *root, const char *path)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, NULL);
  g_autoptr (TdadIndexFile) index = place != NULL ? tdad_index_file_load (place, NULL, NULL) : NULL;

  if (index == NULL)
    return FALSE;

  g_autofree char *from_top = tdad_git_place_dup_from_top (place, path);
  g_autofree char *as_folder = g_strconcat (from_top, "/", NULL);
  return tdad_index_file_find (index, from_top) != NULL
         || tdad_index_file_has_prefix (index, as_folder);
}

GPtrArray *
tdad_git_list_changed (const char *root, GError **error)
{
  g_autoptr (TdadGitStatus) status = tdad_git_status_take (root, error);

  return status != NULL ? tdad_git_status_list_changed (status, error) : NULL;
}

GPtrArray *
tdad_git_list_difference (const char *root, const char *from, const char *to, GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, error);
  g_autoptr (GHashTable) paths = tdad_text_set_new ();

  return place != NULL
                 && tdad_git_list (
                     root, paths,
                     WORDS ("diff", "-z", "--name-only", "--no-renames", "--no-relative", from, to),
                     error)
             ? tdad_git_place_list_relative (place, paths)
             : NULL;
}

GPtrArray *
tdad_git_list_staged (const char *root, GError **error)
{
  return tdad_git_list_difference (root, "--cached", NULL, error);
}

GPtrArray *
tdad_git_list_unstaged (const char *root, GError **error)
{
  return tdad_git_list_difference (root, "--", NULL, error);
}

GBytes *
tdad_git_read_file (const char *root, const char *commit, const char *path)
{
  g_autofree char *object = g_strconcat (commit, ":./", path, NULL);
  g_autoptr (TdadCommand) git
      = tdad_git_command (root, NULL, WORDS ("cat-file", "--filters", object), NULL);

  return git != NULL ? g_bytes_ref (git->output) : NULL;
}

static gboolean
names_rebased (const char *own_folder, const char *branch)
{
  static const char *const files[] = { "rebase-merge/head-name", "rebase-apply/head-name" };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *name = tdad_file_read_text (own_folder, files[i], NULL);
    if (name != NULL && (branch == NULL || g_str_equal (g_strchomp (name), branch)))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_git_is_rebasing (const char *root, const char *branch)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, NULL);

  if (place == NULL)
    return FALSE;

  const char *folder = branch != NULL ? place->common_folder : place->git_folder;
  g_autoptr (GPtrArray) others = tdad_file_list (folder, "worktrees");
  gboolean is_rebasing = names_rebased (folder, branch);
  for (guint i = 0; branch != NULL && i < others->len; i++) {
    g_autofree char *other = g_build_filename (folder, "worktrees", others->pdata[i], NULL);
    is_rebasing |= names_rebased (other, branch);
  }
  return is_rebasing;
}
