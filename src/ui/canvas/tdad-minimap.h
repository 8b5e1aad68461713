#pragma once
#include "ui/canvas/tdad-canvas.h"

/* The whole folder in small, with a frame around what the canvas shows. Pressing it leads there. */
#define TDAD_TYPE_MINIMAP (tdad_minimap_get_type ())
G_DECLARE_FINAL_TYPE (TdadMinimap, tdad_minimap, TDAD, MINIMAP, GtkWidget)

/* @canvas must be bound, and outlive the map's being shown. */
void tdad_minimap_bind (TdadMinimap *self, TdadCanvas *canvas);
