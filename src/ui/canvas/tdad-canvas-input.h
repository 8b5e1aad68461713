#pragma once
#include "ui/canvas/tdad-canvas.h"

/* The canvas's input handling. Call each `attach` function once, after tdad_canvas_bind(). The
 * handlers last as long as the canvas, and activate the `graph` actions of its ancestors. */

/* Clicks, the wheel and pinches. */
void tdad_canvas_attach_pointer (TdadCanvas *canvas);

/* Drags that pan, move, connect or select. */
void tdad_canvas_attach_drags (TdadCanvas *canvas);

/* The arrows, Enter, Space and Escape. */
void tdad_canvas_attach_keys (TdadCanvas *canvas);

typedef struct {
  const TdadNode *node; /* may be NULL, as it is inside a frame */
  gboolean is_handle;
  TdadPoint world;
} TdadHit;

/* What lies at a point of the view. */
TdadHit tdad_canvas_hit (TdadCanvas *canvas, TdadPoint view);
