#pragma once
#include "ui/canvas/tdad-scene.h"
#include "ui/canvas/tdad-views.h"
#include "ui/editing/tdad-editor.h"

/* Keeps a TdadScene of the navigator's open folder up to date.
 *
 * Cards that the user moves are shown in their new places at once, before the files are written.
 * A folder without usable positions is arranged on screen only. The folders around the
 * navigator's selection are expanded automatically.
 *
 * Signals:
 *
 *   changed (TdadLayoutChange change)    the earlier scene's nodes last until it returns
 */
#define TDAD_TYPE_LAYOUT (tdad_layout_get_type ())
G_DECLARE_FINAL_TYPE (TdadLayout, tdad_layout, TDAD, LAYOUT, GObject)

typedef enum {
  TDAD_LAYOUT_UPDATED,
  TDAD_LAYOUT_OTHER_FOLDER,
  TDAD_LAYOUT_ARRANGED, /* because the user asked */
  TDAD_LAYOUT_EXPANDED, /* or collapsed, because the user asked */
} TdadLayoutChange;

TdadLayout *tdad_layout_new (TdadEditor *editor);

TdadScene *tdad_layout_get_scene (TdadLayout *self);
TdadViews *tdad_layout_get_views (TdadLayout *self);

/* NULL stands for all folders. No workflow file changes. */
void tdad_layout_set_expanded (TdadLayout *self, const TdadNode *folder, gboolean is_expanded);

/* Stores the positions of all cards in the folders of @nodes, so that those which did not move stay
 * where they show. None of @nodes may be inside another. */
void tdad_layout_shift (TdadLayout *self, GPtrArray *nodes, TdadPoint shift);

/* Stores an arrangement of @folder, which is the top one or a frame, and of the frames in it. */
void tdad_layout_arrange (TdadLayout *self, const TdadNode *folder);
