#pragma once
#include "status/tdad-status.h"
#include <glib-object.h>

/* Which folder is open and what is selected. All views of a window share one navigator, and
 * follow its `changed` signal. A node from the navigator is valid only until its next status. */

typedef enum {
  TDAD_CHANGE_STATUS = 1 << 0, /* every node is a new one, even where it means the same */
  TDAD_CHANGE_FOLDER = 1 << 1,
  TDAD_CHANGE_SELECTION = 1 << 2,
} TdadChange;

/* The newest status, and where the user is in it. Nodes from it last until the next status.
 * Signals:
 *
 *   changed (TdadChange change)
 */
#define TDAD_TYPE_NAVIGATOR (tdad_navigator_get_type ())
G_DECLARE_FINAL_TYPE (TdadNavigator, tdad_navigator, TDAD, NAVIGATOR, GObject)

TdadNavigator *tdad_navigator_new (TdadStatus *status);

/* Keeps the folder and the selection, or falls back to the nearest folder that is left. */
void tdad_navigator_set_status (TdadNavigator *self, TdadStatus *status);

TdadStatus *tdad_navigator_get_status (TdadNavigator *self);
const TdadNode *tdad_navigator_get_folder (TdadNavigator *self);

/* Something inside the folder, at any depth; or NULL. */
const TdadNode *tdad_navigator_get_selected (TdadNavigator *self);

/* On the way up, selects the folder that the user came out of. */
void tdad_navigator_open (TdadNavigator *self, const TdadNode *folder);

/* Selects @node. If it is outside the open folder, the nearest folder that contains both is opened.
 * NULL selects nothing, as does the root.
 */
void tdad_navigator_select (TdadNavigator *self, const TdadNode *node);

/* What @node, of an earlier status, is in this one. NULL if it is gone, or was NULL. */
const TdadNode *tdad_status_find_same (const TdadStatus *status, const TdadNode *node);
