#pragma once
#include "ui/canvas/tdad-scene.h"
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

/* Shows the navigator's folder as cards and edges. Only the cards in view, and the selected one,
 * are widgets. Signals:
 *
 *   viewport-changed ()
 */
#define TDAD_TYPE_CANVAS (tdad_canvas_get_type ())
G_DECLARE_FINAL_TYPE (TdadCanvas, tdad_canvas, TDAD, CANVAS, GtkWidget)

/* Once, when the navigator has a status. Everything below needs it. */
void tdad_canvas_bind (TdadCanvas *self, TdadNavigator *navigator);

const TdadScene *tdad_canvas_get_scene (TdadCanvas *self);
const TdadViewport *tdad_canvas_get_viewport (TdadCanvas *self);

/* These take view pixels. A NULL @anchor is the middle of the view. */
void tdad_canvas_pan (TdadCanvas *self, double dx, double dy);
void tdad_canvas_zoom (TdadCanvas *self, double zoom, const TdadPoint *anchor);

/* Shows the whole folder, and keeps doing so until the user pans or zooms. */
void tdad_canvas_fit (TdadCanvas *self);

/* Pans until the selected card is wholly in view. */
void tdad_canvas_reveal_selected (TdadCanvas *self);
