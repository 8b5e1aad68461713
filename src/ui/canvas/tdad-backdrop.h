#pragma once
#include "ui/canvas/tdad-board.h"
#include "ui/canvas/tdad-sketch.h"
#include <gtk/gtk.h>

/* Below this zoom no text can be read, so cards are plain rectangles instead of widgets. */
#define TDAD_ZOOM_FAR 0.35

/* What the canvas draws itself. */
typedef struct {
  GtkWidget *widget; /* for the theme's colours */
  TdadBoard *board;
  const TdadViewport *viewport;
  const TdadSketch *sketch;
} TdadBackdrop;

/* Where the card with that index shows, which differs from the scene while it is being moved. */
TdadRect tdad_backdrop_get_rect (const TdadBackdrop *self, guint card);

/* The grid and the edges, behind the cards, as far as they touch @area of the view. */
void tdad_backdrop_draw (const TdadBackdrop *self, GtkSnapshot *snapshot, TdadRect area);

/* The sketch, over the cards. */
void tdad_backdrop_draw_sketch (const TdadBackdrop *self, GtkSnapshot *snapshot);
