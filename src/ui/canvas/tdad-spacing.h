#pragma once
#include "ui/canvas/tdad-geometry.h"

/* Moves a folder's cards apart to make room for the folders among them that are expanded. */

/* The least room around a card that is dropped, and around a frame. */
#define TDAD_CLEARANCE 16

/* Makes room for the rectangles that are larger than a card. As cards at the same corners, none of
 * them may overlap. They move right and down, and keep their rows and columns. But if that would
 * stretch the map to much more than a window's width, they go into shorter rows, in the order of
 * reading. Where all have their clearance already, none moves, so the result can be stored and
 * shown again. */
void tdad_make_room (TdadRect *rects, guint count);
