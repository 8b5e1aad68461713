#pragma once
#include "graph/tdad-graph.h"

/* Chooses positions for cards that nobody has placed by hand. The window, `tdad add` and imports
 * share these rules, which keep a folder about as wide as a window. Each point is a card's top
 * left corner. */

#define TDAD_CARD_WIDTH 240
#define TDAD_CARD_HEIGHT 120

#define TDAD_COLUMN_PITCH (TDAD_CARD_WIDTH + 80)
#define TDAD_ROW_PITCH (TDAD_CARD_HEIGHT + 40)

/* For one more card among at least one: to the right of @after while that row has room. Without
 * @after or room, it is the end of the lowest row, or else the start of a new one. */
TdadPoint tdad_grid_find_next (const TdadPoint *corners, guint count, const TdadPoint *after);

/* Cuts columns that make one long row into bands, and puts each band below the one before. */
void tdad_grid_wrap (TdadPoint *corners, guint count);
