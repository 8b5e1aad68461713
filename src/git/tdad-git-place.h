#pragma once
#include "base/tdad-stamp.h"

/* Locates the repository around a folder. git is asked once, and again only when a file that
 * affects the answer has changed. Threads share a TdadGitPlace, which also caches what the other
 * files of git/ learn about the checkout. Paths are absolute. */
typedef struct {
  char *top;           /* of the checkout */
  char *prefix;        /* from there to the folder; "" or ending with a slash */
  char *git_folder;    /* of this checkout */
  char *common_folder; /* which all its worktrees share */
  GChecksumType object_hash;

  /* What the other files of git/ remember of this checkout, under the lock. */
  GMutex lock;
  GData *memos;

  char *nearest; /* the nearest folder upwards with a .git */
  TdadStampSet *grounds;
} TdadGitPlace;

/* Blocks. Fails if @root is in no checkout that git accepts. */
TdadGitPlace *tdad_git_place_find (const char *root, GError **error);
void tdad_git_place_unref (TdadGitPlace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGitPlace, tdad_git_place_unref)

/* The part of the checkout that counts for a project in the folder: "" for all of it, or the prefix
 * where the checkout is the home folder, which is no monorepo. */
const char *tdad_git_place_get_scope (const TdadGitPlace *self);

/* A path from the folder, as one from the top. */
char *tdad_git_place_dup_from_top (const TdadGitPlace *self, const char *path);

/* A path from the top, as one from the folder. It may start with `../`. */
char *tdad_git_place_dup_relative (const TdadGitPlace *self, const char *path);

/* The same for those of a set of @paths that are within the scope, sorted. */
GPtrArray *tdad_git_place_list_relative (const TdadGitPlace *self, GHashTable *paths);
