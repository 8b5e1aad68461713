#pragma once
#include "ui/canvas/tdad-board.h"
#include "ui/canvas/tdad-sketch.h"
#include <gtk/gtk.h>

/* Shows a board as cards and edges. Only the cards in view, and the cursor's,
 * are widgets. Signals:
 *
 *   viewport-changed ()
 */
#define TDAD_TYPE_CANVAS (tdad_canvas_get_type ())
G_DECLARE_FINAL_TYPE (TdadCanvas, tdad_canvas, TDAD, CANVAS, GtkWidget)

/* Once. Everything below needs it. */
void tdad_canvas_bind (TdadCanvas *self, TdadBoard *board);

TdadBoard *tdad_canvas_get_board (TdadCanvas *self);
const TdadViewport *tdad_canvas_get_viewport (TdadCanvas *self);

/* These take view pixels. A NULL @anchor is the middle of the view. */
void tdad_canvas_pan (TdadCanvas *self, double dx, double dy);
void tdad_canvas_zoom (TdadCanvas *self, double zoom, const TdadPoint *anchor);

/* Shows the whole folder, and keeps doing so until the user pans or zooms. */
void tdad_canvas_fit (TdadCanvas *self);

/* Pans until the cursor's card is wholly in view. */
void tdad_canvas_reveal_cursor (TdadCanvas *self);

/* Shows a drag, or with NULL none. Either way the view stops fitting itself. */
void tdad_canvas_set_sketch (TdadCanvas *self, const TdadSketch *sketch);
