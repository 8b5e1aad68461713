#pragma once
#include "ui/canvas/tdad-board.h"
#include "ui/canvas/tdad-faces.h"
#include "ui/canvas/tdad-sketch.h"
#include <gtk/gtk.h>

/* The widget that shows a TdadBoard as cards, frames and arrows, and that pans and zooms.
 *
 * To stay fast with thousands of features, it has widgets only for the cursor's card and for the
 * cards in view that show a title. tdad-backdrop.h draws the rest, and tdad-canvas-input.h adds
 * the input.
 *
 * Signals:
 *
 *   viewport-changed ()
 */
#define TDAD_TYPE_CANVAS (tdad_canvas_get_type ())
G_DECLARE_FINAL_TYPE (TdadCanvas, tdad_canvas, TDAD, CANVAS, GtkWidget)

/* Once. Everything below needs it. */
void tdad_canvas_bind (TdadCanvas *self, TdadBoard *board);

TdadBoard *tdad_canvas_get_board (TdadCanvas *self);
const TdadViewport *tdad_canvas_get_viewport (TdadCanvas *self);

const TdadSketch *tdad_canvas_get_sketch (TdadCanvas *self);

/* One for each card of the scene, at the present zoom. */
const TdadFace *tdad_canvas_get_faces (TdadCanvas *self);

/* Expands or collapses @folder, whose corner stays where it is in the view. */
void tdad_canvas_toggle_folder (TdadCanvas *self, const TdadNode *folder);

/* These take view pixels. A NULL @anchor is the cursor's card if that shows, else the middle. */
void tdad_canvas_pan (TdadCanvas *self, double dx, double dy);
void tdad_canvas_zoom (TdadCanvas *self, double zoom, const TdadPoint *anchor);

/* Shows the whole folder, and keeps doing so until the user pans or zooms. */
void tdad_canvas_fit (TdadCanvas *self);

/* Pans until the cursor's card is wholly in view. */
void tdad_canvas_reveal_cursor (TdadCanvas *self);

/* Shows a drag, or with NULL none. Either way the view stops fitting itself. */
void tdad_canvas_set_sketch (TdadCanvas *self, const TdadSketch *sketch);
