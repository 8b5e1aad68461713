#pragma once
#include "ui/canvas/tdad-scene.h"
#include "ui/editing/tdad-editor.h"

/* The scene of the navigator's folder. Cards that the user moves are in their new places at once,
 * ahead of the files. A folder without usable positions is arranged, but only on screen. Signals:
 *
 *   changed (TdadLayoutChange change)    the earlier scene's nodes last until it returns
 */
#define TDAD_TYPE_LAYOUT (tdad_layout_get_type ())
G_DECLARE_FINAL_TYPE (TdadLayout, tdad_layout, TDAD, LAYOUT, GObject)

typedef enum {
  TDAD_LAYOUT_UPDATED,
  TDAD_LAYOUT_OTHER_FOLDER,
  TDAD_LAYOUT_ARRANGED, /* because the user asked */
} TdadLayoutChange;

TdadLayout *tdad_layout_new (TdadEditor *editor);

TdadScene *tdad_layout_get_scene (TdadLayout *self);

/* Both store the positions of all cards, so that those which did not move stay where they show. */
void tdad_layout_shift (TdadLayout *self, GHashTable *nodes, TdadPoint shift);
void tdad_layout_arrange (TdadLayout *self);
