#include "git/tdad-hooked-commit.h"

#include "base/tdad-file.h"
#include "git/tdad-git-command.h"
#include "git/tdad-private-git.h"
#include "process/tdad-confinement.h"

/* Leaves the commit's name, and a pack of the objects that only the sandbox has. A post-commit hook
 * may have amended it, but what it has committed on top is left behind. */
#define COMMIT_INSIDE                                                                              \
  "before=$(git rev-parse -q --verify HEAD); own=$(git rev-parse --absolute-git-dir)\n"            \
  "git commit --quiet --allow-empty -m \"$1\" || exit\n"                                           \
  "set -- $(git rev-list --reverse --first-parent HEAD ${before:+^$before})\n"                     \
  "echo \"$1\" > \"$own/made\"\n"                                                                  \
  "printf '%s\\n' \"$1\" ${before:+^$before} | git pack-objects -q --revs --local --stdout "       \
  "> \"$own/made.pack\""

static gboolean
has_any_hook (const char *root, const char *const *names)
{
  /* Not through tdad_git_command(), which switches hooks off by this very setting. */
  g_autoptr (TdadCommand) git = tdad_command_run (
      root, WORDS ("git", "rev-parse", "--path-format=absolute", "--git-path", "hooks"), NULL,
      NULL);
  g_autofree char *folder = git != NULL && git->exit_code == 0 ? tdad_command_dup_text (git) : NULL;

  for (guint i = 0; folder != NULL && names[i] != NULL; i++)
    if (tdad_file_exists (folder, names[i]))
      return TRUE;
  return folder == NULL;
}

gboolean
tdad_hooks_judge_messages (const char *root)
{
  return has_any_hook (root, WORDS ("commit-msg"));
}

static gboolean
take_out (const TdadHookedCommit *self, const char *const *variables, const char *own,
          GCancellable *cancel, GError **error)
{
  g_autofree char *made = tdad_file_read_text (own, "made", error);
  g_autoptr (GBytes) pack = made != NULL ? tdad_file_read (own, "made.pack", error) : NULL;

  tdad_private_git_take_large_files (own, self->root);
  return pack != NULL && tdad_git_do (self->root, pack, WORDS ("unpack-objects", "-q"), error)
         && tdad_git_do_with (self->root, variables, NULL,
                              WORDS ("read-tree", "--reset", "--end-of-options", g_strstrip (made)),
                              error)
         && tdad_git_do_signing (
             self->root, variables,
             WORDS ("commit", "--quiet", "--allow-empty", "--cleanup=verbatim", "-C", made),
             HOOK_MINUTES, cancel, error);
}

/* The caller looks at what a hook staged before it failed. */
static void
take_index (const char *own, const char *index)
{
  g_autoptr (GBytes) staged = tdad_file_read (own, "index", NULL);
  g_autofree char *folder = g_path_get_dirname (index);

  if (staged != NULL)
    tdad_file_write (folder, strrchr (index, '/') + 1, staged, NULL);
}

static gboolean
commit_twice (const TdadHookedCommit *self, const char *const *variables, GCancellable *cancel,
              GError **error)
{
  g_autoptr (TdadSandbox) sandbox = NULL;

  if (!tdad_confinement_open (&(TdadSandboxRequest){ self->root, .index = self->index }, &sandbox,
                              error))
    return FALSE;

  g_autofree char *own
      = g_build_filename (tdad_sandbox_get_folder (sandbox), TDAD_PRIVATE_GIT_NAME, NULL);
  if (tdad_git_await (&(TdadLaunch){ WORDS ("/bin/sh", "-c", COMMIT_INSIDE, "sh", self->message),
                                     self->root, .sandbox = sandbox },
                      WORDS ("commit"), HOOK_MINUTES, cancel, error))
    return take_out (self, variables, own, cancel, error);
  if (self->index != NULL)
    take_index (own, self->index);
  return FALSE;
}

gboolean
tdad_hooked_commit_make (const TdadHookedCommit *self, GCancellable *cancel, GError **error)
{
  g_autofree char *variable
      = self->index != NULL ? g_strconcat ("GIT_INDEX_FILE=", self->index, NULL) : NULL;
  const char *const *variables = WORDS (variable);
  const char *const *arguments = WORDS ("commit", "--quiet", "--allow-empty", "-m", self->message);

  if (!tdad_confinement_is_on ())
    return tdad_git_do_with_hooks (self->root, variables, arguments, HOOK_MINUTES, cancel, error);
  return has_any_hook (self->root,
                       WORDS ("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"))
             ? commit_twice (self, variables, cancel, error)
             : tdad_git_do_signing (self->root, variables, arguments, HOOK_MINUTES, cancel, error);
}
