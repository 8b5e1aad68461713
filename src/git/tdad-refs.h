#pragma once
#include "git/tdad-git-place.h"

/* Reads refs and commits that git keeps in files of their own, which costs no process. git is asked
 * about all others. Private to git/. All calls block. */

/* The commit that @name stands for, or NULL. */
char *tdad_refs_resolve (const TdadGitPlace *place, const char *name);

/* `refs/heads/main`, or NULL if HEAD is detached. */
char *tdad_refs_dup_branch (const TdadGitPlace *place);

/* The tree of a @commit that is given by its whole hash, or NULL. */
char *tdad_refs_dup_tree (const TdadGitPlace *place, const char *commit);

/* Whether a merge, a pick or a revert may be unfinished. */
gboolean tdad_refs_may_be_merging (const TdadGitPlace *place);
