#pragma once
#include "ui/canvas/tdad-board.h"

/* The context menu for what is selected; or for the bare canvas, where new cards go to @world. */
GMenuModel *tdad_canvas_menu_new (TdadBoard *board, TdadPoint world);
