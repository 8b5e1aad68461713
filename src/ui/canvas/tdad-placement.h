#pragma once
#include "ui/canvas/tdad-geometry.h"

/* Gives every card of one folder a place, starting from the stored positions. Those may be
 * missing, may overlap, or may have been made for the smaller cards of the VS Code extension. */

/* Indexes into a scene's cards: @to depends on @from. */
typedef struct {
  guint from, to;
  gboolean is_in_cycle;
} TdadLink;

typedef struct {
  const TdadPoint **wanted; /* for each card; NULL where none is stored */
  guint n_cards;
  guint n_own; /* the cards after these are ghosts */
  GArray *links;
  gboolean is_exact;
} TdadPlacement;

/* A place for each card, such that no two overlap. Wanted positions are kept, but unless they are
 * exact they are spread out if they were meant for smaller cards. The rest go below them, in
 * columns by dependency. Sets @is_improvised if no arrangement was worth keeping. */
TdadRect *tdad_place_cards (const TdadPlacement *self, gboolean *is_improvised);
