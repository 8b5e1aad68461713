#pragma once
#include "ui/canvas/tdad-geometry.h"

/* The least room around a card that is dropped, and around a frame. */
#define TDAD_CLEARANCE 16

/* Makes room for the rectangles that are larger than a card. As cards at the same corners, none of
 * them may overlap. They only move right and down, and keep their order, rows and columns. Where
 * all have their clearance already, none moves, so the result can be stored and shown again. */
void tdad_make_room (TdadRect *rects, guint count);

/* If four or more frames among @rects make a map that is much wider than a window, puts all in
 * shorter rows, in the order of reading. */
void tdad_shorten_rows (TdadRect *rects, guint count);
