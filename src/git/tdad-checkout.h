#pragma once
#include <gio/gio.h>

/* The changes that TDAD makes to the user's own checkout with git: a landing, the same for files
 * alone, and a commit of some of its files. Each happens whole or not at all, even on a full disk.
 * After a kill, call tdad_checkout_recover(). All calls block, and @root is any folder of the
 * checkout. */

/* Undoes a landing that was cut short, and brings the index up to a commit that was. Whatever the
 * user has saved or staged since stays. */
gboolean tdad_checkout_recover (const char *root, GError **error);

/* Whether a landing may overwrite the uncommitted @file, which is absolute. */
typedef gboolean (*TdadReplaceableFunc) (const char *file, gpointer data);

typedef struct {
  const char *branch;
  const char *from; /* the commits between which it moves */
  const char *to;

  /* Drafts on top of those, where the checkout has or keeps uncommitted files; else NULL. */
  const char *files_from;
  const char *files_to;

  TdadReplaceableFunc is_replaceable;
  gpointer data;
  GPtrArray *in_the_way; /* empty, for strings */
} TdadLandRequest;

/* Moves the branch, with the files of the checkout that has it, if any. It changes nothing if the
 * branch has moved meanwhile, or if uncommitted work is in the way. The error then names those
 * paths, and `in_the_way` gets them, from the top. */
gboolean tdad_checkout_land (const char *root, const TdadLandRequest *request, GError **error);

/* Writes only the difference between `files_from` and `files_to`, in the checkout around @root.
 * HEAD and the index stay, so the request needs no `branch`, `from` or `to`. */
gboolean tdad_checkout_write_files (const char *root, const TdadLandRequest *request,
                                    GError **error);

typedef struct {
  GPtrArray *paths; /* relative to @root */
  const char *message;
  GPtrArray
      *frozen; /* those of the paths that are committed as they are now, whatever hooks stage */
  GPtrArray *restaged; /* receives those of the frozen ones for which a hook staged other content */
} TdadCommitRequest;

/* Commits the paths as they are on disk, and nothing else that is staged. The user's hooks run. The
 * user's index is not locked meanwhile, and no file of the checkout is written. */
gboolean tdad_checkout_commit (const char *root, const TdadCommitRequest *request,
                               GCancellable *cancel, GError **error);

/* A draft on top of HEAD with @paths as they are on disk; see tdad-draft.h. */
char *tdad_checkout_draft_commit (const char *root, GPtrArray *paths, GError **error);
