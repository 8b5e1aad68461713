#include "git/tdad-git-failure.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define MAX_COMPLAINT_CHARS 2000

/* By the file's name, which is the same in every language that git speaks. */
#define LOCK_PATTERN "/(index|HEAD|packed-refs|refs/heads/\\S+)\\.lock\\b"

static const struct {
  const char *command;
  const char *failure;
} activities[] = {
  { "branch", N_("could not rename a branch") },
  { "checkout", N_("could not write the files of a commit") },
  { "checkout-index", N_("could not prepare the new files for your checkout") },
  { "cherry-pick", N_("could not combine the change with your branch") },
  { "clean", N_("could not clean a worktree") },
  { "commit", N_("could not make a commit") },
  { "commit-tree", N_("could not make a commit") },
  { "fetch", N_("could not fetch") },
  { "init", N_("could not make a repository") },
  { "lfs", N_("could not upload the large files") },
  { "push", N_("could not push") },
  { "read-tree", N_("could not stage files") },
  { "reset", N_("could not check out a commit in a worktree") },
  { "rm", N_("could not stage files") },
  { "symbolic-ref", N_("could not switch a worktree to its branch") },
  { "update-index", N_("could not stage files") },
  { "update-ref", N_("could not move a branch") },
  { "write-tree", N_("could not make a commit") },
  { "worktree", N_("could not set up a worktree") },
};

static const struct {
  const char *pattern;
  const char *advice;
} remedies[] = {
  { "No space left on device|Disk quota exceeded|Out of diskspace|unable to write (new.index "
    ")?file",
    N_("The disk seems to be full. Free some space, then try again.") },
  { LOCK_PATTERN,
    N_("Let the other git command finish, or delete that lock file if none is running.") },
  { "safe\\.directory",
    N_("Another user owns the repository. If you trust it, add it to git's safe.directory.") },
  { "failed to sign|[Ll]oad key|incorrect passphrase",
    N_("Unlock your signing key, with ssh-add or gpg-agent, then try again.") },
  { "(smudge|clean) filter|external filter",
    N_("A filter in .gitattributes failed. If it works only in your checkout, use --in-place.") },
  { "Could not resolve host|Could not read from remote|could not read Username|unable to access '",
    N_("Check your network, and that git can reach the remote without asking for a password.") },
  { "Permission denied|Read-only file system|insufficient permission",
    N_("Check that you may write to the repository and its files.") },
  { "object file .* is empty|is corrupt|index file (corrupt|smaller)|bad object",
    N_("The repository may be damaged; `git fsck` can tell.") },
};

static const char *
find_command (const char *const *arguments)
{
  while (arguments[0][0] == '-' && arguments[1] != NULL)
    arguments += g_str_equal (arguments[0], "-c") ? 2 : 1;
  return arguments[0];
}

static const char *
describe_activity (const char *command)
{
  for (guint i = 0; i < G_N_ELEMENTS (activities); i++)
    if (g_str_equal (activities[i].command, command))
      return _ (activities[i].failure);
  return _("could not read the repository");
}

static const char *
find_advice (const char *output)
{
  for (guint i = 0; i < G_N_ELEMENTS (remedies); i++)
    if (g_regex_match_simple (remedies[i].pattern, output, G_REGEX_RAW, 0))
      return _ (remedies[i].advice);
  return NULL;
}

gboolean
tdad_git_fail (GError **error, const char *const *arguments, const char *output)
{
  if (error == NULL)
    return FALSE;

  const char *command = find_command (arguments);
  const char *advice = find_advice (output);
  g_autofree char *line = tdad_text_to_line (output, MAX_COMPLAINT_CHARS);
  /* Translators: what TDAD could not do, a command of git's, and its output. */
  g_autofree char *report
      = g_strdup_printf (_("%s (git %s: %s)"), describe_activity (command), command, line);

  return advice != NULL ? tdad_fail_cannot_run (error, "%s. %s", report, advice)
                        : tdad_fail_cannot_run (error, "%s", report);
}

gboolean
tdad_git_failure_is_lock (const char *output)
{
  /* Git also names the lock file when it has no room or no right to write it. */
  return g_regex_match_simple (LOCK_PATTERN, output, G_REGEX_RAW, 0)
         && !g_regex_match_simple ("No space left|Out of diskspace|Permission denied|Read-only",
                                   output, G_REGEX_RAW, 0);
}
