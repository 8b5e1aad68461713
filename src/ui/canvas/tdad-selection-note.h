#pragma once
#include "ui/canvas/tdad-board.h"

/* Markup that says why the selected card cannot be built yet, or NULL. Each title in it is a link,
 * whose address is that node's target. */
char *tdad_selection_note_dup (TdadBoard *board);
