#pragma once
#include "ui/canvas/tdad-canvas.h"

/* A small picture of the whole open folder, with a rectangle around the part that the canvas
 * shows. Clicking or dragging in it pans the canvas. */
#define TDAD_TYPE_MINIMAP (tdad_minimap_get_type ())
G_DECLARE_FINAL_TYPE (TdadMinimap, tdad_minimap, TDAD, MINIMAP, GtkWidget)

/* @canvas must be bound, and outlive the map's being shown. */
void tdad_minimap_bind (TdadMinimap *self, TdadCanvas *canvas);
