#pragma once
#include "ops/tdad-status.h"
#include "ui/canvas/tdad-scene.h"
#include <gtk/gtk.h>

/* Below this zoom no text can be read, so cards are plain rectangles instead of widgets. */
#define TDAD_ZOOM_FAR 0.35

/* What the canvas draws itself, behind its cards. */
typedef struct {
  GtkWidget *widget; /* for the theme's colours */
  TdadScene *scene;
  const TdadStatus *status;
  const TdadViewport *viewport;
  const TdadNode *selected; /* may be NULL */
} TdadBackdrop;

/* NULL if there is nothing to draw. */
GskRenderNode *tdad_backdrop_render (const TdadBackdrop *self);
