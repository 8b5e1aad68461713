#pragma once
#include "ui/canvas/tdad-geometry.h"

/* The state of a drag on the canvas. tdad-canvas-drags.c fills it in, and the canvas draws it. */

typedef enum {
  TDAD_SKETCH_NONE,
  TDAD_SKETCH_MOVE,    /* the selected cards go along */
  TDAD_SKETCH_CONNECT, /* from the cursor's card */
  TDAD_SKETCH_BAND,
} TdadSketchKind;

/* A drag under way, which shows but has changed nothing yet. Points are in the world. */
typedef struct {
  TdadSketchKind kind;
  TdadPoint start, end;
  TdadRect target; /* the card or frame that a drop would go to; empty if there is none */
  gboolean is_refused;
  const char *hint; /* what a drop would do, where that is more than shows; may be NULL */
} TdadSketch;
