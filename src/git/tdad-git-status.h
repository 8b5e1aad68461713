#pragma once
#include "git/tdad-others.h"

/* A checkout at one moment, as `git status` sees it. It is found from the index and the files'
 * stamps, and git is asked only where those leave a doubt. All calls block. */
typedef struct {
  TdadGitPlace *place;
  TdadIndexFile *index;
  TdadOthers *others;
  guint first; /* the positions of the entries within the place's scope */
  guint end;
  const TdadStamp *stamps; /* of their files, by position */
  GBytes *all_stamps;
} TdadGitStatus;

/* @root is any folder of the checkout. */
TdadGitStatus *tdad_git_status_take (const char *root, GError **error);

/* The same, but it stamps every file even in a watched checkout. For judging what others did. */
TdadGitStatus *tdad_git_status_take_thoroughly (const char *root, GError **error);

void tdad_git_status_free (TdadGitStatus *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGitStatus, tdad_git_status_free)

/* The files that differ from HEAD, staged or not, and the untracked ones that are not ignored. They
 * are sorted, and relative to the root. */
GPtrArray *tdad_git_status_list_changed (const TdadGitStatus *self, GError **error);

/* Whether it is certain that the index and the tracked files are exactly those of @commit. */
gboolean tdad_git_status_matches (const TdadGitStatus *self, const char *commit);

/* Whether a file has been written and given its old size and time again, so that git may overlook
 * the change. */
gboolean tdad_git_status_has_disguised_file (const TdadGitStatus *self);

/* Whether it is certain that @index holds exactly the files of @commit, which may be NULL. */
gboolean tdad_index_matches (const TdadGitPlace *place, const TdadIndexFile *index,
                             const char *commit);
