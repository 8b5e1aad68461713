#pragma once
#include <gio/gio.h>

/* Fetching and pushing. Both run outside any sandbox, with the user's keys, so they run no hook:
 * a pre-push hook would run an agent's code. They never ask for a password. All calls block.
 * Branches are named without `refs/heads/`. */

/* As it is configured, or with @is_rewritten after `insteadOf`. NULL if there is no such remote. */
char *tdad_git_remote_dup_url (const char *root, const char *remote, gboolean is_rewritten);

/* The branch on @remote that the local @branch follows; else the one with its name. */
char *tdad_git_remote_dup_upstream (const char *root, const char *remote, const char *branch);

/* `refs/remotes/origin/main` */
char *tdad_git_remote_dup_ref (const char *remote, const char *branch);

/* Updates that ref, and no other. */
gboolean tdad_git_remote_fetch (const char *root, const char *remote, const char *branch,
                                GCancellable *cancel, GError **error);

typedef struct {
  const char *remote;
  const char *branch;
  const char *commit;
  const char *lease; /* where the branch must be now; NULL if it must not exist */
} TdadPush;

/* Fails with G_IO_ERROR_WRONG_ETAG if the lease does not hold. */
gboolean tdad_git_remote_push (const char *root, const TdadPush *push, GCancellable *cancel,
                               GError **error);
