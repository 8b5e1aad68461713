#include "ui/canvas/tdad-pan-cache.h"
#include <math.h>

/* Until then, spinners and hover effects stand still. */
#define REST_MS 200

struct TdadPanCache {
  GtkWidget *widget;
  guint rest_source;
  /* Two, since cairo copies a surface that is changed while the last frame still refers to it. */
  cairo_surface_t *front, *back;
  TdadPoint offset; /* that the front one shows */
};

TdadPanCache *
tdad_pan_cache_new (GtkWidget *widget)
{
  TdadPanCache *self = g_new0 (TdadPanCache, 1);

  self->widget = widget;
  return self;
}

void
tdad_pan_cache_stop (TdadPanCache *self)
{
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_pointer (&self->front, cairo_surface_destroy);
  g_clear_pointer (&self->back, cairo_surface_destroy);
}

void
tdad_pan_cache_free (TdadPanCache *self)
{
  tdad_pan_cache_stop (self);
  g_free (self);
}

static void
on_rest (gpointer data)
{
  TdadPanCache *self = data;

  tdad_pan_cache_stop (self);
  gtk_widget_queue_draw (self->widget);
}

void
tdad_pan_cache_keep_going (TdadPanCache *self)
{
  GtkNative *native = gtk_widget_get_native (self->widget);

  if (!native || !GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (native)))
    return;
  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->rest_source = g_timeout_add_once (REST_MS, on_rest, self);
}

static cairo_surface_t *
create_surface (TdadPanCache *self, const TdadViewport *viewport)
{
  int scale = gtk_widget_get_scale_factor (self->widget);
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, viewport->width * scale, viewport->height * scale);

  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

/* GSK draws all of a container's children, whatever the clip. */
static void
draw_touching (GskRenderNode *node, cairo_t *cr, const graphene_rect_t *area)
{
  graphene_rect_t bounds;

  gsk_render_node_get_bounds (node, &bounds);
  if (!graphene_rect_intersection (&bounds, area, NULL))
    return;
  if (gsk_render_node_get_node_type (node) != GSK_CONTAINER_NODE)
    gsk_render_node_draw (node, cr);
  else
    for (guint i = 0; i < gsk_container_node_get_n_children (node); i++)
      draw_touching (gsk_container_node_get_child (node, i), cr, area);
}

static void
paint_area (cairo_t *cr, TdadRect area, TdadAreaPainter paint, gpointer data)
{
  if (area.width <= 0 || area.height <= 0)
    return;

  GtkSnapshot *snapshot = gtk_snapshot_new ();
  paint (snapshot, area, data);

  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  cairo_save (cr);
  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  cairo_clip (cr);
  draw_touching (node, cr, &GRAPHENE_RECT_INIT (area.x, area.y, area.width, area.height));
  cairo_restore (cr);
}

static void
advance (TdadPanCache *self, const TdadViewport *viewport, TdadAreaPainter paint, gpointer data)
{
  TdadPoint offset = { round (viewport->offset.x), round (viewport->offset.y) };
  double width = viewport->width, height = viewport->height;
  double dx = self->front ? CLAMP (offset.x - self->offset.x, -width, width) : width;
  double dy = self->front ? CLAMP (offset.y - self->offset.y, -height, height) : 0;
  cairo_surface_t *next = self->back ? self->back : create_surface (self, viewport);
  cairo_t *cr = cairo_create (next);

  if (self->front) {
    cairo_set_source_surface (cr, self->front, dx, dy);
    cairo_paint (cr);
  }
  paint_area (cr, (TdadRect){ dx > 0 ? 0 : width + dx, 0, fabs (dx), height }, paint, data);
  paint_area (cr, (TdadRect){ MAX (dx, 0), dy > 0 ? 0 : height + dy, width - fabs (dx), fabs (dy) },
              paint, data);
  cairo_destroy (cr);
  self->back = self->front;
  self->front = next;
  self->offset = offset;
}

gboolean
tdad_pan_cache_draw (TdadPanCache *self, GtkSnapshot *snapshot, const TdadViewport *viewport,
                     TdadAreaPainter paint, gpointer data)
{
  if (!self->rest_source)
    return FALSE;
  advance (self, viewport, paint, data);

  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, viewport->width, viewport->height));
  cairo_set_source_surface (cr, self->front, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return TRUE;
}
