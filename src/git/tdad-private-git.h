#pragma once
#include "process/tdad-mounts.h"

/* Gives a sandbox a git directory of its own. That directory has the user's history, branches
 * and settings, but whatever is committed, stashed or configured in it is thrown away with the
 * sandbox.
 *
 * Read the user's repository once with tdad_git_source_new(), then call tdad_private_git_add()
 * for each sandbox. All calls block. */

/* What is read from the user's repository, once. */
typedef struct {
  char *top;
  char *common; /* the git directory that its worktrees share */
  char *local_config;
  char *global_config;
  GPtrArray *named_files; /* that those settings need, such as a folder of hooks */
  GPtrArray *submodules;  /* their git directories */
} TdadGitSource;

/* NULL if @root is in no repository. */
TdadGitSource *tdad_git_source_new (const char *root);
void tdad_git_source_free (TdadGitSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGitSource, tdad_git_source_free)

/* The top of the worktree of that repository which holds @folder, or NULL. */
char *tdad_git_source_find_worktree (const TdadGitSource *self, const char *folder);

typedef struct {
  const char *workspace; /* the top of the checkout, or of a worktree */
  const char *index;     /* to start from; NULL for the workspace's own */
  const char *folder;    /* in which it is made, as TDAD_PRIVATE_GIT_NAME */
  const char *home;      /* gets the global settings */
} TdadPrivateGit;

#define TDAD_PRIVATE_GIT_NAME "git"

/* Makes it, and mounts it in place of the workspace's `.git`. */
gboolean tdad_private_git_add (const TdadGitSource *source, const TdadPrivateGit *self,
                               TdadMounts *mounts, GError **error);

/* Copies the objects of git-lfs that were added in the private git directory @own to the repository
 * around @root. */
void tdad_private_git_take_large_files (const char *own, const char *root);
