#pragma once
#include <glib.h>

/* Deleting a project's files so that the user, or Undo, can restore them. All calls block. */

/* Where something that was thrown away is now. */
typedef struct {
  char *kept_in; /* the folder below .tdad/state/trash/, or NULL if it is in the desktop's trash */
  char *file;    /* absolute; NULL if the desktop's trash is out of our sight */
  char *info;    /* the trash's note about it; may be NULL */
  guint64 inode;
} TdadTrashed;

/* Moves a file or folder of the project to the desktop's trash, or where a file system has none,
 * below .tdad/state/trash/. */
TdadTrashed *tdad_trash_move (const char *root, const char *path, GError **error);

/* Takes it out again, to @path, where nothing may be. */
gboolean tdad_trash_restore (const TdadTrashed *self, const char *root, const char *path,
                             GError **error);

void tdad_trashed_free (TdadTrashed *self);
