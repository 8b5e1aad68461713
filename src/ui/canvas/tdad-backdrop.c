#include "ui/canvas/tdad-backdrop.h"
#include "ui/tdad-look.h"
#include <math.h>

#define DOT_SIZE 2
#define ARROW_LENGTH 9
#define ARROW_HALF_WIDTH 4.5
#define PORT_RADIUS 3.5
#define FRAME_RADIUS 8 /* in view pixels, as the style sheet has it for headers */
#define DIMMED_ALPHA 0.3F

/* In the order of drawing. */
typedef enum { DIMMED, PLAIN, RELATED, IN_CYCLE, SELECTED, N_EMPHASES } Emphasis;

static gboolean
is_far (const TdadBackdrop *self)
{
  return self->viewport->zoom < TDAD_ZOOM_TITLES;
}

static void
draw_grid (const TdadBackdrop *self, GtkSnapshot *snapshot, TdadRect area)
{
  const TdadViewport *viewport = self->viewport;
  GdkRGBA color = tdad_look_get_color (self->widget, "tdad_grid");
  /* Further out, every second dot is left out, and so on. In whole pixels, or the repeated tile
   * would blur. */
  double pitch = round (TDAD_GRID_PITCH * viewport->zoom
                        * exp2 (MAX (ceil (log2 (0.9 / viewport->zoom)), 0)));
  double x = fmod (round (viewport->offset.x), pitch), y = fmod (round (viewport->offset.y), pitch);

  gtk_snapshot_push_repeat (snapshot, &GRAPHENE_RECT_INIT (area.x, area.y, area.width, area.height),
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
draw_arrow (const TdadBackdrop *self, cairo_t *cr, const TdadCurve *curve)
{
  /* Below the zoom at which whole cards show, the arrowhead keeps its size on screen. */
  double size = MAX (TDAD_ZOOM_CARDS / self->viewport->zoom, 1);
  TdadPoint along = find_heading (curve);
  TdadPoint heading = { along.x * size, along.y * size };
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

static gboolean
is_selected (const TdadBackdrop *self, const TdadNode *node)
{
  return g_hash_table_contains (tdad_board_get_selection (self->board), node);
}

gboolean
tdad_backdrop_is_lifted (const TdadBackdrop *self, guint card)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);

  for (int i = (int)card; self->sketch->kind == TDAD_SKETCH_MOVE && i >= 0; i = scene->frames[i])
    if (is_selected (self, scene->nodes->pdata[i]))
      return TRUE;
  return FALSE;
}

static const guint8 *
get_reach (const TdadBackdrop *self)
{
  return self->sketch->kind == TDAD_SKETCH_NONE ? tdad_board_get_reach (self->board) : NULL;
}

gboolean
tdad_backdrop_is_dimmed (const TdadBackdrop *self, guint card)
{
  const TdadNode *node = tdad_board_get_scene (self->board)->nodes->pdata[card];

  return get_reach (self) && !get_reach (self)[node->index];
}

/* Where the card is drawn. During a drag, that is not its place in the scene. */
static TdadRect
get_rect (const TdadBackdrop *self, guint card)
{
  const TdadSketch *sketch = self->sketch;
  TdadRect rect = tdad_board_get_scene (self->board)->rects[card];

  if (!tdad_backdrop_is_lifted (self, card))
    return rect;
  return tdad_rect_shift (
      rect, (TdadPoint){ sketch->end.x - sketch->start.x, sketch->end.y - sketch->start.y });
}

static Emphasis
find_emphasis (const TdadBackdrop *self, TdadLink link)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);
  const TdadNode *from = scene->nodes->pdata[link.from], *to = scene->nodes->pdata[link.to];
  const guint8 *reach = get_reach (self);
  const TdadNode *selected_from, *selected_to;

  tdad_board_get_link (self->board, &selected_from, &selected_to);
  if (from == selected_from && to == selected_to)
    return SELECTED;
  if (link.is_in_cycle)
    return IN_CYCLE;
  if (!reach)
    return PLAIN;
  return reach[from->index] & reach[to->index] ? RELATED : DIMMED;
}

static void
set_dashed (cairo_t *cr, gboolean is_dashed)
{
  static const double dashes[] = { 6, 5 };

  cairo_set_dash (cr, dashes, is_dashed ? G_N_ELEMENTS (dashes) : 0, 0);
}

static void
draw_edge (const TdadBackdrop *self, cairo_t *cr, guint index)
{
  TdadScene *scene = tdad_board_get_scene (self->board);
  TdadLink link = g_array_index (scene->links, TdadLink, index);
  TdadRect from = get_rect (self, link.from), to = get_rect (self, link.to);

  if (is_far (self)) {
    draw_line (cr, tdad_rect_find_border (from, tdad_rect_center (to)),
               tdad_rect_find_border (to, tdad_rect_center (from)));
    return;
  }

  gboolean has_moved
      = tdad_backdrop_is_lifted (self, link.from) || tdad_backdrop_is_lifted (self, link.to);
  TdadCurve curve
      = has_moved ? tdad_route_find (from, to, NULL) : *tdad_scene_get_curve (scene, index);
  set_dashed (cr, link.from >= scene->n_own);
  draw_arrow (self, cr, &curve);
}

static GArray *
list_edges_in (const TdadBackdrop *self, TdadRect world)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);
  TdadRect near = tdad_rect_grow (world, TDAD_ROUTE_REACH, TDAD_ROUTE_REACH);
  GArray *indexes = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean is_moving = self->sketch->kind == TDAD_SKETCH_MOVE;

  for (guint i = 0; i < scene->links->len; i++) {
    TdadLink link = g_array_index (scene->links, TdadLink, i);
    TdadRect from = is_moving ? get_rect (self, link.from) : scene->rects[link.from];
    TdadRect to = is_moving ? get_rect (self, link.to) : scene->rects[link.to];

    if (tdad_rect_overlaps (tdad_rect_union (from, to), near))
      g_array_append_val (indexes, i);
  }
  return indexes;
}

static void
use_color (const TdadBackdrop *self, cairo_t *cr, const char *name, float alpha)
{
  GdkRGBA color = tdad_look_get_color (self->widget, name);

  color.alpha *= alpha;
  gdk_cairo_set_source_rgba (cr, &color);
}

static void
draw_edges (const TdadBackdrop *self, cairo_t *cr, TdadRect world)
{
  static const struct {
    const char *color;
    float alpha;
    double width;
  } styles[N_EMPHASES] = {
    [DIMMED] = { "tdad_edge", DIMMED_ALPHA, 2 }, [PLAIN] = { "tdad_edge", 1, 2 },
    [RELATED] = { "accent_color", 1, 2.5 },      [IN_CYCLE] = { "tdad_red", 1, 3 },
    [SELECTED] = { "accent_color", 1, 4 },
  };
  const TdadScene *scene = tdad_board_get_scene (self->board);
  g_autoptr (GArray) indexes = list_edges_in (self, world);

  for (Emphasis emphasis = 0; emphasis < N_EMPHASES; emphasis++) {
    use_color (self, cr, styles[emphasis].color, styles[emphasis].alpha);
    /* At least a pixel. */
    cairo_set_line_width (cr, styles[emphasis].width * MAX (0.5 / self->viewport->zoom, 1));
    for (guint i = 0; i < indexes->len; i++) {
      guint index = g_array_index (indexes, guint, i);

      if (find_emphasis (self, g_array_index (scene->links, TdadLink, index)) == emphasis)
        draw_edge (self, cr, index);
    }
  }
}

static void
trace_rounded (cairo_t *cr, TdadRect rect, double radius)
{
  double left = rect.x + radius, right = rect.x + rect.width - radius;
  double top = rect.y + radius, bottom = rect.y + rect.height - radius;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right, top, radius, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (cr, left, bottom, radius, G_PI_2, G_PI);
  cairo_arc (cr, left, top, radius, G_PI, G_PI + G_PI_2);
  cairo_close_path (cr);
}

/* The frame's outline, aligned with its header. At a small zoom the header can start below the
 * frame's top. */
static TdadRect
find_outline (const TdadBackdrop *self, guint card)
{
  double zoom = self->viewport->zoom;
  TdadRect rect = get_rect (self, card), face = self->faces[card].rect;
  TdadRect rest = tdad_board_get_scene (self->board)->rects[card];
  double bottom = round (rest.y * zoom) + ceil (rest.height * zoom);

  return (TdadRect){ face.x / zoom + rect.x - rest.x, face.y / zoom + rect.y - rest.y,
                     face.width / zoom, (bottom - face.y) / zoom };
}

static void
draw_frame (const TdadBackdrop *self, cairo_t *cr, guint card)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);
  TdadRect rect = find_outline (self, card);
  double pixel = 1 / self->viewport->zoom;
  gboolean is_marked = is_selected (self, scene->nodes->pdata[card])
                       || tdad_rect_equals (scene->rects[card], self->sketch->target);
  double line = is_marked ? 2 * pixel : pixel;
  guint depth = 0;

  for (int i = scene->frames[card]; i >= 0; i = scene->frames[i])
    depth++;
  /* The line lies outside, where the header does not cover it. */
  trace_rounded (cr, tdad_rect_grow (rect, line / 2, line / 2),
                 MIN (FRAME_RADIUS * pixel + line / 2, MIN (rect.width, rect.height) / 4));
  use_color (self, cr, depth % 2 == 0 ? "tdad_frame" : "tdad_inner_frame", 1);
  cairo_fill_preserve (cr);
  use_color (self, cr, is_marked ? "accent_color" : "tdad_outline", 1);
  cairo_set_line_width (cr, line);
  cairo_stroke (cr);
}

static void
draw_frames (const TdadBackdrop *self, cairo_t *cr, TdadRect world, gboolean lifted)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);

  for (guint i = 1; i < scene->levels->len; i++) {
    guint card = tdad_scene_get_index (scene, ((TdadLevel *)scene->levels->pdata[i])->folder);

    if (self->faces[card].kind != TDAD_FACE_TILE && tdad_backdrop_is_lifted (self, card) == lifted
        && !tdad_faces_is_covered (self->faces, scene, card)
        && tdad_rect_overlaps (get_rect (self, card), world))
      draw_frame (self, cr, card);
  }
}

static void
draw_blank_cards (const TdadBackdrop *self, cairo_t *cr, TdadRect world)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);
  GdkRGBA colors[TDAD_N_TONES], accent = tdad_look_get_color (self->widget, "accent_color");
  double radius = self->viewport->zoom >= 0.1 ? TDAD_GRID_PITCH : 0;

  for (TdadTone tone = 0; tone < TDAD_N_TONES; tone++)
    colors[tone] = tdad_look_get_tone_color (self->widget, tone);
  cairo_set_antialias (cr, radius > 0 ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE);
  for (guint i = 0; i < scene->nodes->len; i++) {
    const TdadNode *node = scene->nodes->pdata[i];
    TdadRect rect = get_rect (self, i);

    if (self->faces[i].kind > TDAD_FACE_TAG || !tdad_rect_overlaps (rect, world)
        || tdad_scene_get_level (scene, node) || tdad_faces_is_covered (self->faces, scene, i))
      continue;

    TdadTone tone = tdad_status_get (tdad_board_get_status (self->board), node)->tone;
    GdkRGBA color = is_selected (self, node) ? accent : colors[tone];

    /* Most cards are grey, and would drown the others. */
    if (tone == TDAD_TONE_GREY && !is_selected (self, node))
      color.alpha *= 0.55F;
    color.alpha *= tdad_backdrop_is_dimmed (self, i) ? DIMMED_ALPHA : 1;
    gdk_cairo_set_source_rgba (cr, &color);
    if (radius > 0)
      trace_rounded (cr, rect, radius);
    else
      cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
    cairo_fill (cr);
  }
}

static cairo_t *
enter_world (const TdadBackdrop *self, GtkSnapshot *snapshot, TdadRect area)
{
  const TdadViewport *viewport = self->viewport;
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (area.x, area.y, area.width, area.height));

  cairo_translate (cr, round (viewport->offset.x), round (viewport->offset.y));
  cairo_scale (cr, viewport->zoom, viewport->zoom);
  return cr;
}

void
tdad_backdrop_draw (const TdadBackdrop *self, GtkSnapshot *snapshot, TdadRect area)
{
  TdadRect world = tdad_viewport_rect_to_world (self->viewport, tdad_rect_grow (area, 4, 4));

  if (tdad_board_get_scene (self->board)->nodes->len == 0)
    return;
  if (!is_far (self))
    draw_grid (self, snapshot, area);

  cairo_t *cr = enter_world (self, snapshot, area);
  draw_frames (self, cr, world, FALSE);
  draw_frames (self, cr, world, TRUE);
  draw_edges (self, cr, world);
  draw_blank_cards (self, cr, world);
  cairo_destroy (cr);
}

static void
draw_band (const TdadBackdrop *self, cairo_t *cr)
{
  TdadRect band = tdad_rect_between (self->sketch->start, self->sketch->end);

  cairo_rectangle (cr, band.x, band.y, band.width, band.height);
  use_color (self, cr, "accent_color", 0.15F);
  cairo_fill_preserve (cr);
  use_color (self, cr, "accent_color", 1);
  cairo_set_line_width (cr, 1 / self->viewport->zoom);
  cairo_stroke (cr);
}

static void
draw_connection (const TdadBackdrop *self, cairo_t *cr, TdadRect from)
{
  const TdadSketch *sketch = self->sketch;
  TdadPoint start = tdad_rect_get_handle (from), end = sketch->end;
  double pull = MAX (fabs (end.x - start.x) / 2, 2 * TDAD_GRID_PITCH);
  TdadCurve curve = { start, { start.x + pull, start.y }, { end.x - pull, end.y }, end };

  if (sketch->target.width > 0)
    curve = tdad_route_find (from, sketch->target, tdad_board_get_scene (self->board)->occupancy);
  use_color (self, cr, sketch->is_refused ? "tdad_red" : "accent_color", 1);
  cairo_set_line_width (cr, 2.5);
  set_dashed (cr, sketch->target.width == 0 || sketch->is_refused);
  draw_arrow (self, cr, &curve);
}

void
tdad_backdrop_draw_sketch (const TdadBackdrop *self, GtkSnapshot *snapshot)
{
  const TdadRect *from = tdad_scene_get_rect (tdad_board_get_scene (self->board),
                                              tdad_board_get_cursor (self->board));
  TdadSketchKind kind = self->sketch->kind;

  if (kind != TDAD_SKETCH_BAND && (kind != TDAD_SKETCH_CONNECT || !from))
    return;

  cairo_t *cr = enter_world (self, snapshot,
                             (TdadRect){ 0, 0, self->viewport->width, self->viewport->height });
  if (kind == TDAD_SKETCH_BAND)
    draw_band (self, cr);
  else
    draw_connection (self, cr, *from);
  cairo_destroy (cr);
}
