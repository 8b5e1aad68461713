#pragma once
#include "git/tdad-git-place.h"

/* What `git check-ignore` has said of a checkout's untracked paths, remembered until a file of
 * rules changes. Private to git/. Paths are from the top, and a folder's ends with a slash. All
 * calls block, and need the place's lock. */
typedef struct TdadIgnore TdadIgnore;

typedef enum { TDAD_IGNORE_UNKNOWN, TDAD_IGNORE_NO, TDAD_IGNORE_YES } TdadIgnoreAnswer;

/* The place's own, without answers that are outdated. */
TdadIgnore *tdad_ignore_get (TdadGitPlace *place);

/* Says that @folder has a .gitignore. Call it before looking up any path below that folder. */
void tdad_ignore_add_rules (TdadIgnore *self, const char *folder);

TdadIgnoreAnswer tdad_ignore_look_up (const TdadIgnore *self, const char *path);

/* Finds the answers for @paths with one process. */
gboolean tdad_ignore_ask (TdadIgnore *self, GPtrArray *paths, GError **error);
