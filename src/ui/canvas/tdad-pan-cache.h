#pragma once
#include "ui/canvas/tdad-geometry.h"
#include <gtk/gtk.h>

/* Without a GPU, GTK draws every shape and glyph anew for each step of a pan. This keeps the last
 * frame as pixels instead, shifts them, and draws only the strips that come into view. With a GPU
 * it does nothing. */
typedef struct TdadPanCache TdadPanCache;

/* Must cover @area, of the view, with opaque pixels. */
typedef void (*TdadAreaPainter) (GtkSnapshot *snapshot, TdadRect area, gpointer data);

TdadPanCache *tdad_pan_cache_new (GtkWidget *widget);
void tdad_pan_cache_free (TdadPanCache *self);

/* For each step of a pan. Shortly after the last one, it stops and has the widget drawn again. */
void tdad_pan_cache_keep_going (TdadPanCache *self);

/* For any change other than the viewport's offset. */
void tdad_pan_cache_stop (TdadPanCache *self);

/* Returns FALSE, having drawn nothing, unless a pan is going on. */
gboolean tdad_pan_cache_draw (TdadPanCache *self, GtkSnapshot *snapshot,
                              const TdadViewport *viewport, TdadAreaPainter paint, gpointer data);
