#include "ui/canvas/tdad-geometry.h"
#include <math.h>

/* In view pixels. */
#define MARGIN 60

TdadRect
tdad_rect_for_card (TdadPoint corner)
{
  return (TdadRect){ corner.x, corner.y, TDAD_CARD_WIDTH, TDAD_CARD_HEIGHT };
}

TdadRect
tdad_rect_grow (TdadRect self, double dx, double dy)
{
  return (TdadRect){ self.x - dx, self.y - dy, self.width + 2 * dx, self.height + 2 * dy };
}

TdadRect
tdad_rect_union (TdadRect a, TdadRect b)
{
  double x = MIN (a.x, b.x);
  double y = MIN (a.y, b.y);

  return (TdadRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                     MAX (a.y + a.height, b.y + b.height) - y };
}

TdadRect
tdad_rect_shift (TdadRect self, TdadPoint by)
{
  return (TdadRect){ self.x + by.x, self.y + by.y, self.width, self.height };
}

TdadRect
tdad_rect_between (TdadPoint a, TdadPoint b)
{
  return (TdadRect){ MIN (a.x, b.x), MIN (a.y, b.y), fabs (a.x - b.x), fabs (a.y - b.y) };
}

TdadPoint
tdad_rect_get_handle (TdadRect self)
{
  return (TdadPoint){ self.x + self.width, self.y + self.height / 2 };
}

TdadPoint
tdad_point_snap (TdadPoint self)
{
  return (TdadPoint){ round (self.x / TDAD_GRID_PITCH) * TDAD_GRID_PITCH,
                      round (self.y / TDAD_GRID_PITCH) * TDAD_GRID_PITCH };
}

TdadPoint
tdad_rect_center (TdadRect self)
{
  return (TdadPoint){ self.x + self.width / 2, self.y + self.height / 2 };
}

TdadPoint
tdad_rect_find_border (TdadRect self, TdadPoint toward)
{
  TdadPoint center = tdad_rect_center (self);
  double dx = toward.x - center.x, dy = toward.y - center.y;
  double part = 1 / MAX (MAX (2 * fabs (dx) / self.width, 2 * fabs (dy) / self.height), 1);

  return (TdadPoint){ center.x + part * dx, center.y + part * dy };
}

gboolean
tdad_rect_overlaps (TdadRect a, TdadRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

gboolean
tdad_rect_equals (TdadRect a, TdadRect b)
{
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

gboolean
tdad_rect_holds (TdadRect self, TdadRect part)
{
  return self.x <= part.x && part.x + part.width <= self.x + self.width && self.y <= part.y
         && part.y + part.height <= self.y + self.height;
}

gboolean
tdad_rect_holds_point (TdadRect self, TdadPoint point)
{
  return tdad_rect_holds (self, (TdadRect){ point.x, point.y, 0, 0 });
}

TdadPoint
tdad_viewport_to_view (const TdadViewport *self, TdadPoint world)
{
  return (TdadPoint){ world.x * self->zoom + self->offset.x,
                      world.y * self->zoom + self->offset.y };
}

TdadPoint
tdad_viewport_to_world (const TdadViewport *self, TdadPoint view)
{
  return (TdadPoint){ (view.x - self->offset.x) / self->zoom,
                      (view.y - self->offset.y) / self->zoom };
}

TdadRect
tdad_viewport_rect_to_world (const TdadViewport *self, TdadRect view)
{
  TdadPoint corner = tdad_viewport_to_world (self, (TdadPoint){ view.x, view.y });

  return (TdadRect){ corner.x, corner.y, view.width / self->zoom, view.height / self->zoom };
}

TdadRect
tdad_viewport_get_visible (const TdadViewport *self)
{
  return tdad_viewport_rect_to_world (self, (TdadRect){ 0, 0, self->width, self->height });
}

void
tdad_viewport_zoom_at (TdadViewport *self, double zoom, TdadPoint anchor)
{
  TdadPoint world = tdad_viewport_to_world (self, anchor);

  self->zoom = CLAMP (zoom, TDAD_ZOOM_MIN, TDAD_ZOOM_MAX);
  self->offset = (TdadPoint){ anchor.x - world.x * self->zoom, anchor.y - world.y * self->zoom };
}

/* The toolbars need the margins above and below, but a narrow view cannot spare them at its sides.
 */
static double
get_side_margin (const TdadViewport *self)
{
  return MIN (MARGIN, self->width / 16);
}

static double
offset_to_center (double start, double length, double room, double margin)
{
  return round (MAX ((room - length) / 2, margin) - start);
}

double
tdad_viewport_find_fit (const TdadViewport *self, TdadRect bounds)
{
  return MIN ((self->width - 2 * get_side_margin (self)) / MAX (bounds.width, 1),
              (self->height - 2 * MARGIN) / MAX (bounds.height, 1));
}

void
tdad_viewport_fit (TdadViewport *self, TdadRect bounds, double least_zoom, double most_zoom)
{
  double zoom = tdad_viewport_find_fit (self, bounds);

  self->zoom = zoom = CLAMP (zoom, least_zoom, most_zoom);
  self->offset.x = offset_to_center (bounds.x * zoom, bounds.width * zoom, self->width,
                                     get_side_margin (self));
  self->offset.y = offset_to_center (bounds.y * zoom, bounds.height * zoom, self->height, MARGIN);
}

static double
shift_to_show (double start, double length, double room)
{
  if (start < 0)
    return MARGIN - start;
  if (start + length > room)
    return MAX (room - MARGIN - length, 0) - start;
  return 0;
}

void
tdad_viewport_reveal (TdadViewport *self, TdadRect rect)
{
  TdadPoint corner = tdad_viewport_to_view (self, (TdadPoint){ rect.x, rect.y });

  self->offset.x += shift_to_show (corner.x, rect.width * self->zoom, self->width);
  self->offset.y += shift_to_show (corner.y, rect.height * self->zoom, self->height);
}

double
tdad_zoom_step (double zoom, int direction)
{
  static const double steps[] = { 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 1, 1.25, 1.5 };
  double below = TDAD_ZOOM_MIN;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    if (direction > 0 && steps[i] > zoom * 1.01)
      return steps[i];
    if (steps[i] < zoom * 0.99)
      below = steps[i];
  }
  return direction > 0 ? TDAD_ZOOM_MAX : below;
}
