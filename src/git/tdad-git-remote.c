#include "git/tdad-git-remote.h"

#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include <glib/gi18n.h>

#define NETWORK_MINUTES 10

static char *
read_setting (const char *root, const char *section, const char *name, const char *key)
{
  g_autofree char *setting = g_strjoin (".", section, name, key, NULL);

  return tdad_git_run (root, NULL, "config", "--get", setting, NULL);
}

char *
tdad_git_remote_dup_url (const char *root, const char *remote, gboolean is_rewritten)
{
  return is_rewritten ? tdad_git_run (root, NULL, "remote", "get-url", "--", remote, NULL)
                      : read_setting (root, "remote", remote, "url");
}

char *
tdad_git_remote_dup_upstream (const char *root, const char *remote, const char *branch)
{
  g_autofree char *followed = read_setting (root, "branch", branch, "remote");
  g_autofree char *upstream
      = g_strcmp0 (followed, remote) == 0 ? read_setting (root, "branch", branch, "merge") : NULL;

  return g_strdup (upstream != NULL ? tdad_git_shorten_branch (upstream) : branch);
}

char *
tdad_git_remote_dup_ref (const char *remote, const char *branch)
{
  return g_strconcat ("refs/remotes/", remote, "/", branch, NULL);
}

static gboolean
run (const char *root, const char *const *arguments, GCancellable *cancel, GError **error)
{
  return tdad_git_do_signing (root, WORDS ("GIT_TERMINAL_PROMPT=0"), arguments, NETWORK_MINUTES,
                              cancel, error);
}

gboolean
tdad_git_remote_fetch (const char *root, const char *remote, const char *branch,
                       GCancellable *cancel, GError **error)
{
  g_autofree char *ref = tdad_git_remote_dup_ref (remote, branch);
  g_autofree char *refspec = g_strconcat ("+" TDAD_BRANCHES, branch, ":", ref, NULL);

  return run (root,
              WORDS ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head",
                     "--refmap=", "--no-recurse-submodules", "--", remote, refspec),
              cancel, error);
}

/* Git LFS would upload its files from the pre-push hook. */
static gboolean
push_large_files (const char *root, const TdadPush *push, GCancellable *cancel, GError **error)
{
  return !GIT (root, NULL, "grep", "--quiet", "filter=lfs", push->commit, "--",
               ":(top,glob)**/.gitattributes")
         || run (root, WORDS ("lfs", "push", "--", push->remote, push->commit), cancel, error);
}

gboolean
tdad_git_remote_push (const char *root, const TdadPush *push, GCancellable *cancel, GError **error)
{
  g_autofree char *lease
      = g_strconcat ("--force-with-lease=" TDAD_BRANCHES, push->branch, ":", push->lease, NULL);
  g_autofree char *refspec = g_strconcat (push->commit, ":" TDAD_BRANCHES, push->branch, NULL);
  g_autoptr (GError) cause = NULL;

  if (push_large_files (root, push, cancel, &cause)
      && run (root,
              WORDS ("push", "--quiet", "--porcelain", "--no-follow-tags",
                     "--no-recurse-submodules", lease, "--", push->remote, refspec),
              cancel, &cause))
    return TRUE;
  if (strstr (cause->message, "(stale info)") != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                 _("someone else has changed the remote branch %s, so TDAD does not push to it"),
                 push->branch);
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}
