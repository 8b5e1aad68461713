#pragma once
#include "graph/tdad-grid.h"

/* Rectangles, and the conversion between the canvas's two coordinate systems. *World*
 * coordinates say where cards lie, in pixels at 100% zoom. *View* coordinates are the canvas
 * widget's own pixels. */

#define TDAD_GRID_PITCH 20

#define TDAD_ZOOM_MIN 0.02
#define TDAD_ZOOM_MAX 2.0

typedef struct {
  double x, y, width, height;
} TdadRect;

TdadRect tdad_rect_for_card (TdadPoint corner);
TdadRect tdad_rect_grow (TdadRect self, double dx, double dy);
TdadRect tdad_rect_union (TdadRect a, TdadRect b);
TdadRect tdad_rect_shift (TdadRect self, TdadPoint by);
TdadRect tdad_rect_between (TdadPoint a, TdadPoint b);
TdadPoint tdad_rect_center (TdadRect self);

/* Where the line from the center to @toward, which lies outside, crosses the border. */
TdadPoint tdad_rect_find_border (TdadRect self, TdadPoint toward);

/* Where a card's connections are dragged from. */
TdadPoint tdad_rect_get_handle (TdadRect self);

/* The nearest point of the grid. */
TdadPoint tdad_point_snap (TdadPoint self);

/* Rectangles that only touch do not overlap. An empty one stands for a point. */
gboolean tdad_rect_overlaps (TdadRect a, TdadRect b);

gboolean tdad_rect_equals (TdadRect a, TdadRect b);
gboolean tdad_rect_holds (TdadRect self, TdadRect part);
gboolean tdad_rect_holds_point (TdadRect self, TdadPoint point);

/* view = world × zoom + offset */
typedef struct {
  TdadPoint offset;
  double zoom;
  double width, height; /* of the view */
} TdadViewport;

/* The zoom at which @bounds just fit. */
double tdad_viewport_find_fit (const TdadViewport *self, TdadRect bounds);

TdadPoint tdad_viewport_to_view (const TdadViewport *self, TdadPoint world);
TdadPoint tdad_viewport_to_world (const TdadViewport *self, TdadPoint view);
TdadRect tdad_viewport_rect_to_world (const TdadViewport *self, TdadRect view);

/* The part of the world that is in view. */
TdadRect tdad_viewport_get_visible (const TdadViewport *self);

/* What is under @anchor, a point of the view, stays there. */
void tdad_viewport_zoom_at (TdadViewport *self, double zoom, TdadPoint anchor);

/* Centres @bounds at no more than @most_zoom. If they do not fit at @least_zoom, shows their start.
 */
void tdad_viewport_fit (TdadViewport *self, TdadRect bounds, double least_zoom, double most_zoom);

/* Pans as little as it takes to show @rect. */
void tdad_viewport_reveal (TdadViewport *self, TdadRect rect);

/* The next round zoom above @zoom, or below it if @direction is negative. */
double tdad_zoom_step (double zoom, int direction);
