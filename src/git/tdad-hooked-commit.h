#pragma once
#include <gio/gio.h>

/* Private to git/. Commits what is staged, with the user's hooks and signature.
 *
 * Hooks run the project's code, so they belong in the sandbox, but the signing key must stay out of
 * it. Where programs are confined, the commit is therefore made twice: with hooks in the sandbox's
 * own git directory, and then, with the files and the message that the hooks have left, for real.
 */
typedef struct {
  const char *root;
  const char *index; /* NULL for the usual one */
  const char *message;
} TdadHookedCommit;

/* Blocks. A commit that changes nothing is made too. */
gboolean tdad_hooked_commit_make (const TdadHookedCommit *self, GCancellable *cancel,
                                  GError **error);

/* Whether there is a hook that may refuse a commit for its message. */
gboolean tdad_hooks_judge_messages (const char *root);
