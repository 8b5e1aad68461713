#pragma once
#include <gtk/gtk.h>

/* Rows of different heights, for a GtkScrolledWindow. Only those in view have a widget, and a
 * heading stays at the top while its rows pass. GtkListView cannot do this: it always makes 200
 * rows, and cannot put a given row at the top. */

typedef struct {
  /* Before rows are placed. It may reset the scroller. May be NULL. */
  void (*resize) (gpointer owner, int width);
  /* For the scrollbar. Must be quick. */
  int (*estimate_height) (gpointer owner, guint row, int width);
  GtkWidget *(*create) (gpointer owner, guint row);
  /* The row that heads @row, which may be @row itself; else -1. */
  int (*find_heading) (gpointer owner, guint row);
  int natural_width;
} TdadRowSource;

typedef enum {
  TDAD_REVEAL_NEAR,    /* scrolls as little as it can */
  TDAD_REVEAL_CONTEXT, /* to the upper third, unless it is well in view */
  TDAD_REVEAL_TOP,
} TdadReveal;

#define TDAD_TYPE_ROW_SCROLLER (tdad_row_scroller_get_type ())
G_DECLARE_FINAL_TYPE (TdadRowScroller, tdad_row_scroller, TDAD, ROW_SCROLLER, GtkWidget)

/* Borrows both. */
void tdad_row_scroller_set_source (TdadRowScroller *self, const TdadRowSource *source,
                                   gpointer owner);

/* All rows are new. The top of @row will be at @y. */
void tdad_row_scroller_reset (TdadRowScroller *self, guint n_rows, guint row, int y);

/* Uses @widget for @row, and keeps it through scrolling and resets, so that it holds on to the
 * focus. With the row -1 it is out of view. NULL removes it. */
void tdad_row_scroller_pin (TdadRowScroller *self, GtkWidget *widget, int row);

/* It happens in the next layout, unless a reset comes first. */
void tdad_row_scroller_reveal (TdadRowScroller *self, guint row, TdadReveal how);
gboolean tdad_row_scroller_is_revealing (TdadRowScroller *self, TdadReveal *how);

/* The row at the top edge, and where its own top is. */
guint tdad_row_scroller_get_top (TdadRowScroller *self, int *y);

/* Whether @row is in view, or is about to be revealed. */
gboolean tdad_row_scroller_shows (TdadRowScroller *self, guint row);

/* The row in view that is nearest to @y, or -1. */
int tdad_row_scroller_pick (TdadRowScroller *self, double y);

/* NULL for a row that is out of view. */
GtkWidget *tdad_row_scroller_get_widget (TdadRowScroller *self, guint row);

/* For each row that has a widget. */
void tdad_row_scroller_foreach (TdadRowScroller *self,
                                void (*func) (gpointer owner, guint row, GtkWidget *widget));
