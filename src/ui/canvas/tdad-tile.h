#pragma once
#include "ui/canvas/tdad-canvas-item.h"
#include "ui/canvas/tdad-faces.h"

/* A small form of a card, for when the canvas is zoomed out, and also the header of a frame. Its
 * title does not shrink with the zoom. It shows further details only where they fit. */
#define TDAD_TYPE_TILE (tdad_tile_get_type ())
G_DECLARE_FINAL_TYPE (TdadTile, tdad_tile, TDAD, TILE, TdadCanvasItem)

/* After each tdad_canvas_item_show(), and whenever the size changes. That is in pixels with text of
 * the usual size. */
void tdad_tile_fit (TdadTile *self, TdadFaceKind kind, double width, double height);
