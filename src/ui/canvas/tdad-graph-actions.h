#pragma once
#include "ui/canvas/tdad-canvas.h"

/* The `graph` actions, which edit what @canvas shows. They are enabled as its selection allows, and
 * must not be activated once it is gone. */
GSimpleActionGroup *tdad_graph_actions_new (TdadCanvas *canvas);
