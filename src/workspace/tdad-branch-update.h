#pragma once
#include <gio/gio.h>

/* Blocks. `tdad pull`: fetches the base branch of the pull requests, and moves the user's branch
 * forward to it. `git pull` refuses that while the plan which they brought is uncommitted here.
 * This merges the plan instead, and keeps a copy of each of its files that it replaces. Any other
 * uncommitted work that is in the way fails it, and nothing changes.
 *
 * Returns a sentence on what it did. */
char *tdad_update_branch (const char *root, GCancellable *cancel, GError **error);
