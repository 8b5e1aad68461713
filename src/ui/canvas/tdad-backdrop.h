#pragma once
#include "ui/canvas/tdad-board.h"
#include "ui/canvas/tdad-faces.h"
#include "ui/canvas/tdad-sketch.h"
#include <gtk/gtk.h>

/* Draws the parts of the canvas that are not widgets: the grid, the frames, the arrows, the
 * cards that are too small for a title, and the drag in progress. */
typedef struct {
  GtkWidget *widget; /* for the theme's colours */
  TdadBoard *board;
  const TdadViewport *viewport;
  const TdadSketch *sketch;
  const TdadFace *faces;
} TdadBackdrop;

/* Whether the card with that index is being moved, by itself or with a frame around it. */
gboolean tdad_backdrop_is_lifted (const TdadBackdrop *self, guint card);

/* Whether it has nothing to do with the selected card. During a drag, none is dimmed. */
gboolean tdad_backdrop_is_dimmed (const TdadBackdrop *self, guint card);

/* The grid, the frames, the arrows and the blank cards, as far as they touch @area of the view. */
void tdad_backdrop_draw (const TdadBackdrop *self, GtkSnapshot *snapshot, TdadRect area);

/* The sketch, over the cards. */
void tdad_backdrop_draw_sketch (const TdadBackdrop *self, GtkSnapshot *snapshot);
