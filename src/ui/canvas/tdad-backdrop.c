#include "ui/canvas/tdad-backdrop.h"
#include "ui/tdad-look.h"
#include <math.h>

#define GRID_PITCH 24
#define DOT_SIZE 2
#define ARROW_LENGTH 9
#define ARROW_HALF_WIDTH 4.5
#define PORT_RADIUS 3.5

static gboolean
is_far (const TdadBackdrop *self)
{
  return self->viewport->zoom < TDAD_ZOOM_FAR;
}

static void
draw_grid (const TdadBackdrop *self, GtkSnapshot *snapshot)
{
  const TdadViewport *viewport = self->viewport;
  GdkRGBA color = tdad_look_get_color (self->widget, "tdad_grid");
  /* Whole pixels, or the repeated tile would blur. */
  double pitch = round (GRID_PITCH * viewport->zoom * (viewport->zoom < 0.7 ? 2 : 1));
  double x = fmod (round (viewport->offset.x), pitch), y = fmod (round (viewport->offset.y), pitch);

  gtk_snapshot_push_repeat (snapshot, &GRAPHENE_RECT_INIT (0, 0, viewport->width, viewport->height),
                            &GRAPHENE_RECT_INIT (x, y, pitch, pitch));
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x, y, DOT_SIZE, DOT_SIZE));
  gtk_snapshot_pop (snapshot);
}

/* Of length 1, along the curve's end. */
static TdadPoint
find_heading (const TdadCurve *curve)
{
  double dx = curve->end.x - curve->end_control.x, dy = curve->end.y - curve->end_control.y;
  double length = hypot (dx, dy);

  return length > 0 ? (TdadPoint){ dx / length, dy / length } : (TdadPoint){ 1, 0 };
}

static void
draw_arrow (cairo_t *cr, const TdadCurve *curve)
{
  TdadPoint heading = find_heading (curve);
  TdadPoint back = { heading.x * ARROW_LENGTH, heading.y * ARROW_LENGTH };
  TdadPoint base = { curve->end.x - back.x, curve->end.y - back.y };

  cairo_move_to (cr, curve->start.x, curve->start.y);
  cairo_curve_to (cr, curve->start_control.x, curve->start_control.y, curve->end_control.x - back.x,
                  curve->end_control.y - back.y, base.x, base.y);
  cairo_stroke (cr);

  cairo_move_to (cr, curve->end.x, curve->end.y);
  cairo_line_to (cr, base.x - heading.y * ARROW_HALF_WIDTH, base.y + heading.x * ARROW_HALF_WIDTH);
  cairo_line_to (cr, base.x + heading.y * ARROW_HALF_WIDTH, base.y - heading.x * ARROW_HALF_WIDTH);
  cairo_new_sub_path (cr);
  cairo_arc (cr, curve->start.x, curve->start.y, PORT_RADIUS, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
draw_line (cairo_t *cr, TdadPoint from, TdadPoint to)
{
  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
  cairo_stroke (cr);
}

/* Draws either the selected card's edges or all the others. */
static void
draw_some_edges (const TdadBackdrop *self, cairo_t *cr, gboolean of_selected)
{
  TdadScene *scene = self->scene;
  GdkRGBA color = tdad_look_get_color (self->widget, of_selected ? "accent_color" : "tdad_edge");
  TdadRect visible = tdad_rect_grow (tdad_viewport_get_visible (self->viewport), TDAD_ROUTE_REACH,
                                     TDAD_ROUTE_REACH);

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, MAX (of_selected ? 2.5 : 2, 1 / self->viewport->zoom));
  for (guint i = 0; i < scene->links->len; i++) {
    TdadLink link = g_array_index (scene->links, TdadLink, i);
    TdadRect from = scene->rects[link.from], to = scene->rects[link.to];
    gboolean is_selected = scene->nodes->pdata[link.from] == self->selected
                           || scene->nodes->pdata[link.to] == self->selected;

    if (is_selected != of_selected || !tdad_rect_overlaps (tdad_rect_union (from, to), visible))
      continue;
    if (is_far (self))
      draw_line (cr, tdad_rect_center (from), tdad_rect_center (to));
    else
      draw_arrow (cr, tdad_scene_get_curve (scene, i));
  }
}

static void
draw_far_cards (const TdadBackdrop *self, cairo_t *cr)
{
  TdadRect visible = tdad_viewport_get_visible (self->viewport);
  GdkRGBA colors[TDAD_N_STATES];

  for (TdadState state = 0; state < TDAD_N_STATES; state++)
    colors[state] = tdad_look_get_state_color (self->widget, state);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  for (guint i = 0; i < self->scene->nodes->len; i++) {
    TdadRect rect = self->scene->rects[i];

    if (tdad_rect_overlaps (rect, visible)) {
      const TdadNodeStatus *status = tdad_status_get (self->status, self->scene->nodes->pdata[i]);

      gdk_cairo_set_source_rgba (cr, &colors[status->state]);
      cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
      cairo_fill (cr);
    }
  }
}

static void
draw_world (const TdadBackdrop *self, GtkSnapshot *snapshot)
{
  const TdadViewport *viewport = self->viewport;
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, viewport->width, viewport->height));

  cairo_translate (cr, round (viewport->offset.x), round (viewport->offset.y));
  cairo_scale (cr, viewport->zoom, viewport->zoom);
  draw_some_edges (self, cr, FALSE);
  if (self->selected)
    draw_some_edges (self, cr, TRUE);
  if (is_far (self))
    draw_far_cards (self, cr);
  cairo_destroy (cr);
}

GskRenderNode *
tdad_backdrop_render (const TdadBackdrop *self)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  if (self->scene->nodes->len > 0 && !is_far (self))
    draw_grid (self, snapshot);
  if (self->scene->links->len > 0 || is_far (self))
    draw_world (self, snapshot);
  return gtk_snapshot_free_to_node (snapshot);
}
