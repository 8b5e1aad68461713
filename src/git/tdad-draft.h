#pragma once
#include <gio/gio.h>

/* Drafts are commits on no branch, which stand for files that the user has not committed. The same
 * files on the same parent always give the same draft. No hook runs, and no checkout or index is
 * changed. All calls block, and @root is any folder of the checkout. */

/* A draft of @tree. */
char *tdad_draft_commit (const char *root, const char *parent, const char *tree, GError **error);

/* Paths are from the top of the repository. */
typedef struct {
  const char *from; /* the change is the difference between these two commits */
  const char *to;
  gboolean (*is_wanted) (const char *path, gpointer data); /* NULL wants all */

  /* For a file that the new parent has changed in another way. A version is NULL where the file is
   * absent. If this is NULL or returns NULL, the parent's version stays. */
  GBytes *(*merge) (const char *path, GBytes *base, GBytes *ours, GBytes *theirs);
  gpointer data;

  /* If this is set, such a file is merged line by line instead. The paths that could not be merged
   * are added to it: text then has conflict markers, and of other files one version stays. */
  GPtrArray *conflicts;
} TdadDraftChange;

/* A draft of @change on top of @parent; or @parent itself, if it has all of that. */
char *tdad_draft_apply (const char *root, const char *parent, const TdadDraftChange *change,
                        GError **error);

/* A draft of @parent in which @path, from @root, is a plain file with @content. */
char *tdad_draft_put_file (const char *root, const char *parent, const char *path, GBytes *content,
                           GError **error);
