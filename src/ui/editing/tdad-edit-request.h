#pragma once
#include "edit/tdad-edit-undo.h"
#include "workspace/tdad-removal.h"

/* The description of one edit that is queued in a TdadEditor. Only the files in ui/editing/ fill
 * these in. Other code calls tdad-editor-edits.h or tdad-editor-ways.h. */

/* Where a folder's cards are: target → TdadPoint. */
typedef GHashTable TdadPlaces;

/* An edit on its way to the thread. It owns all that it points to; each kind of edit uses the
 * fields that it needs. */
typedef struct TdadEditRequest TdadEditRequest;
struct TdadEditRequest {
  TdadEditFunc apply; /* gets the request as its data */
  /* Blocks. Can forbid an undo or a redo. May be NULL. */
  gboolean (*check_revert) (const char *root, const TdadEditRequest *self, GError **error);
  const char *failure_heading;
  char *summary; /* `Delete “Login”` */
  char *news;    /* to announce afterwards; may be NULL */
  char *remarks; /* more than a toast can hold, under the news; may be NULL */
  char *reveal;  /* a target to select afterwards; may be NULL */

  /* Typing stays with its file's path, so it is saved before that file can move or go. Both the
   * edit and its undo wait for that. */
  gboolean saves_first;

  char *target;
  char *other;
  char *folder;
  char *title;
  char *description;
  GStrv list;
  GStrv links;
  TdadPoint position;
  TdadPlaces *places;
  gboolean is_bug;
  TdadRemoval *removal; /* what a deletion means beyond the graph */
};
