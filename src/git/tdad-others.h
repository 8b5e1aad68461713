#pragma once
#include "git/tdad-index-file.h"

/* Finds the files of a checkout that are not in its index, as `git ls-files --others` does. It
 * rereads only the folders that have changed since the last search, and asks git only about new
 * names. So most searches start no process. Paths are from the top and within the place's scope.
 * A folder's path ends with a slash. */
typedef struct {
  GPtrArray *untracked;          /* files, and other repositories as a whole */
  GPtrArray *ignored;            /* files and folders that a rule matches */
  GPtrArray *packages;           /* node_modules and Python environments, whether ignored or not */
  GPtrArray *folders;            /* all that could hold an untracked file */
  guint n_tracked_folders;       /* those come first */
  gboolean has_displaced_folder; /* a file or a link is where a tracked folder should be */
} TdadOthers;

/* Blocks. */
TdadOthers *tdad_others_find (TdadGitPlace *place, const TdadIndexFile *index, GError **error);

/* The same for the checkout around @root, with its index as it is now. Sets @place. */
TdadOthers *tdad_others_find_around (const char *root, TdadGitPlace **place, GError **error);

void tdad_others_free (TdadOthers *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadOthers, tdad_others_free)
