#pragma once
#include "ui/canvas/tdad-canvas-item.h"

/* A feature or a collapsed folder with all its details, which the canvas scales with the zoom. */
#define TDAD_TYPE_CARD (tdad_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadCard, tdad_card, TDAD, CARD, TdadCanvasItem)
