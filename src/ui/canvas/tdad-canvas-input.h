#pragma once
#include "ui/canvas/tdad-canvas.h"

/* Makes the pointer and the keys select, open, pan and zoom, for as long as @canvas lives. */
void tdad_canvas_input_attach (TdadCanvas *canvas, TdadNavigator *navigator);
