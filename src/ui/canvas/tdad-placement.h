#pragma once
#include "ui/canvas/tdad-geometry.h"

/* Indexes into a folder's children: @to depends on @from. */
typedef struct {
  guint from, to;
} TdadLink;

/* A place for each of @nodes, such that no two overlap. Stored positions are kept, but spread out
 * if they were meant for smaller cards. The rest go below them, in columns by dependency. */
TdadRect *tdad_place_cards (GPtrArray *nodes, GArray *links);
