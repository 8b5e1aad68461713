#include "ui/canvas/tdad-canvas.h"
#include "ui/canvas/tdad-backdrop.h"
#include "ui/canvas/tdad-card-pool.h"
#include "ui/canvas/tdad-pan-cache.h"
#include "ui/canvas/tdad-views.h"
#include "ui/tdad-look.h"
#include <math.h>

/* How far a card's outline and shadow reach. */
#define CARD_HALO 10

struct _TdadCanvas {
  GtkWidget parent_instance;
  TdadBoard *board;
  TdadCardPool *cards;
  TdadViews *views;
  TdadView *view;
  TdadSketch sketch;
  TdadPanCache *pan_cache;
  /* Kept between frames, so that a card's spinner repaints only itself. */
  GskRenderNode *backdrop;
};

G_DEFINE_FINAL_TYPE (TdadCanvas, tdad_canvas, GTK_TYPE_WIDGET)

static guint viewport_changed_signal;

static TdadScene *
get_scene (TdadCanvas *self)
{
  return tdad_board_get_scene (self->board);
}

static TdadBackdrop
get_backdrop (TdadCanvas *self)
{
  return (TdadBackdrop){ GTK_WIDGET (self), self->board, &self->view->viewport, &self->sketch };
}

/* @node must be in the scene. */
static TdadRect
get_rect (TdadCanvas *self, const TdadNode *node)
{
  TdadBackdrop backdrop = get_backdrop (self);

  return tdad_backdrop_get_rect (&backdrop, tdad_scene_get_rect (get_scene (self), node)
                                                - get_scene (self)->rects);
}

/* The part of the world in which cards are widgets. */
static TdadRect
find_near_area (TdadCanvas *self)
{
  const TdadViewport *viewport = &self->view->viewport;

  if (viewport->zoom < TDAD_ZOOM_FAR)
    return (TdadRect){ -INFINITY, -INFINITY, 0, 0 };
  return tdad_rect_grow (tdad_viewport_get_visible (viewport), CARD_HALO, CARD_HALO);
}

/* The cursor's card stays wherever it is, because it holds the focus. */
static gboolean
needs_card (const TdadNode *node, gpointer data)
{
  TdadCanvas *self = data;

  return node == tdad_board_get_cursor (self->board)
         || tdad_rect_overlaps (get_rect (self, node), find_near_area (self));
}

static void
mark_card (gpointer node, gpointer card, gpointer data)
{
  TdadCanvas *self = data;
  const TdadSketch *sketch = &self->sketch;
  TdadMarks marks = 0;

  if (g_hash_table_contains (tdad_board_get_selection (self->board), node))
    marks = TDAD_MARK_SELECTED | (sketch->kind == TDAD_SKETCH_MOVE ? TDAD_MARK_LIFTED : 0);
  else if (sketch->kind == TDAD_SKETCH_BAND
           && tdad_rect_overlaps (get_rect (self, node),
                                  tdad_rect_between (sketch->start, sketch->end)))
    marks = TDAD_MARK_SELECTED;
  else if (sketch->target.width > 0 && tdad_rect_overlaps (get_rect (self, node), sketch->target))
    marks = TDAD_MARK_TARGET | (sketch->is_refused ? TDAD_MARK_REFUSED : 0);
  tdad_card_set_marks (card, marks);
}

static void
update_viewport (TdadCanvas *self)
{
  TdadViewport *viewport = &self->view->viewport;
  /* A card has one size in the world, so large text is had by starting closer. */
  double scale = MIN (tdad_look_get_text_scale (GTK_WIDGET (self)), TDAD_ZOOM_MAX);

  viewport->width = gtk_widget_get_width (GTK_WIDGET (self));
  viewport->height = gtk_widget_get_height (GTK_WIDGET (self));
  if (self->view->fit_down_to > 0)
    tdad_viewport_fit (viewport, get_scene (self)->bounds, self->view->fit_down_to * scale, scale);
  g_clear_pointer (&self->backdrop, gsk_render_node_unref);
}

/* Changes widgets, so it must not run during layout. */
static void
update_cards (TdadCanvas *self)
{
  const TdadScene *scene = get_scene (self);
  const TdadNode *cursor = tdad_board_get_cursor (self->board);
  TdadBackdrop backdrop = get_backdrop (self);

  update_viewport (self);
  tdad_card_pool_keep_only (self->cards, needs_card, self);

  TdadRect near = find_near_area (self);
  gboolean is_moving = self->sketch.kind == TDAD_SKETCH_MOVE;
  for (guint i = 0; i < scene->nodes->len; i++)
    if (scene->nodes->pdata[i] == cursor
        || tdad_rect_overlaps (is_moving ? tdad_backdrop_get_rect (&backdrop, i) : scene->rects[i],
                               near))
      tdad_card_pool_obtain (self->cards, scene->nodes->pdata[i]);
  tdad_card_pool_foreach (self->cards, mark_card, self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, viewport_changed_signal, 0);
}

static void
refresh (TdadCanvas *self)
{
  tdad_pan_cache_stop (self->pan_cache);
  update_cards (self);
}

static void
finish_move (TdadCanvas *self, double fit_down_to)
{
  self->view->fit_down_to = fit_down_to;
  refresh (self);
}

TdadBoard *
tdad_canvas_get_board (TdadCanvas *self)
{
  return self->board;
}

const TdadViewport *
tdad_canvas_get_viewport (TdadCanvas *self)
{
  return &self->view->viewport;
}

void
tdad_canvas_set_sketch (TdadCanvas *self, const TdadSketch *sketch)
{
  self->sketch = sketch ? *sketch : (TdadSketch){ 0 };
  finish_move (self, 0);
}

void
tdad_canvas_pan (TdadCanvas *self, double dx, double dy)
{
  self->view->viewport.offset.x += dx;
  self->view->viewport.offset.y += dy;
  self->view->fit_down_to = 0;
  tdad_pan_cache_keep_going (self->pan_cache);
  update_cards (self);
}

void
tdad_canvas_zoom (TdadCanvas *self, double zoom, const TdadPoint *anchor)
{
  TdadViewport *viewport = &self->view->viewport;
  TdadPoint middle = { viewport->width / 2, viewport->height / 2 };

  tdad_viewport_zoom_at (viewport, zoom, anchor ? *anchor : middle);
  finish_move (self, 0);
}

void
tdad_canvas_fit (TdadCanvas *self)
{
  finish_move (self, TDAD_ZOOM_MIN);
}

void
tdad_canvas_reveal_cursor (TdadCanvas *self)
{
  const TdadRect *rect
      = tdad_scene_get_rect (get_scene (self), tdad_board_get_cursor (self->board));
  TdadViewport moved = self->view->viewport;
  TdadPoint offset = moved.offset;

  if (rect && moved.width > 0)
    tdad_viewport_reveal (&moved, *rect);
  if (moved.offset.x != offset.x || moved.offset.y != offset.y)
    tdad_canvas_pan (self, moved.offset.x - offset.x, moved.offset.y - offset.y);
}

static void
allocate_card (gpointer node, gpointer card, gpointer data)
{
  TdadCanvas *self = data;
  const TdadViewport *viewport = &self->view->viewport;
  TdadRect rect = get_rect (self, node);
  /* Whole pixels keep text and borders crisp. */
  graphene_point_t corner = { round (rect.x * viewport->zoom) + round (viewport->offset.x),
                              round (rect.y * viewport->zoom) + round (viewport->offset.y) };
  GskTransform *transform = gsk_transform_translate (NULL, &corner);
  int width, height;

  /* Large text gets a larger card, which is shrunk back to its place, where its arrows end. */
  gtk_widget_measure (card, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (card, GTK_ORIENTATION_VERTICAL, MAX (width, rect.width), &height, NULL, NULL,
                      NULL);

  double excess
      = MAX (MAX (width / rect.width, height / rect.height), tdad_look_get_text_scale (card));
  float scale = viewport->zoom / excess;
  gtk_widget_allocate (card, ceil (rect.width * excess), ceil (rect.height * excess), -1,
                       gsk_transform_scale (transform, scale, scale));
}

static gboolean
refresh_after_resize (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  refresh (TDAD_CANVAS (widget));
  return G_SOURCE_REMOVE;
}

/* A pane that opens beside the canvas must not cover the card that it is about. */
static void
resize_view (TdadCanvas *self)
{
  TdadViewport *viewport = &self->view->viewport;
  const TdadRect *cursor
      = tdad_scene_get_rect (get_scene (self), tdad_board_get_cursor (self->board));
  gboolean was_in_view
      = cursor && tdad_rect_overlaps (*cursor, tdad_viewport_get_visible (viewport));

  tdad_pan_cache_stop (self->pan_cache);
  update_viewport (self);
  if (was_in_view)
    tdad_viewport_reveal (viewport, *cursor);
}

static void
tdad_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadCanvas *self = TDAD_CANVAS (widget);

  if (!self->board)
    return;
  if (width != self->view->viewport.width || height != self->view->viewport.height) {
    resize_view (self);
    gtk_widget_add_tick_callback (widget, refresh_after_resize, NULL, NULL);
  }
  tdad_card_pool_foreach (self->cards, allocate_card, self);
}

static void
draw_cards (TdadCanvas *self, GtkSnapshot *snapshot, TdadMarks lifted)
{
  for (GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self)); card;
       card = gtk_widget_get_next_sibling (card))
    if ((tdad_card_get_marks (TDAD_CARD (card)) & TDAD_MARK_LIFTED) == lifted)
      gtk_widget_snapshot_child (GTK_WIDGET (self), card, snapshot);
}

static void
draw_area (GtkSnapshot *snapshot, TdadRect area, gpointer data)
{
  TdadCanvas *self = data;
  TdadBackdrop backdrop = get_backdrop (self);
  GdkRGBA ground = tdad_look_get_color (GTK_WIDGET (self), "tdad_canvas");

  gtk_snapshot_append_color (snapshot, &ground,
                             &GRAPHENE_RECT_INIT (area.x, area.y, area.width, area.height));
  tdad_backdrop_draw (&backdrop, snapshot, area);
}

static void
draw_area_with_cards (GtkSnapshot *snapshot, TdadRect area, gpointer data)
{
  draw_area (snapshot, area, data);
  draw_cards (data, snapshot, 0);
}

static void
tdad_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadCanvas *self = TDAD_CANVAS (widget);

  if (!self->board)
    return;

  TdadBackdrop backdrop = get_backdrop (self);
  const TdadViewport *viewport = backdrop.viewport;
  if (!tdad_pan_cache_draw (self->pan_cache, snapshot, viewport, draw_area_with_cards, self)) {
    if (!self->backdrop) {
      GtkSnapshot *apart = gtk_snapshot_new ();

      draw_area (apart, (TdadRect){ 0, 0, viewport->width, viewport->height }, self);
      self->backdrop = gtk_snapshot_free_to_node (apart);
    }
    if (self->backdrop)
      gtk_snapshot_append_node (snapshot, self->backdrop);
    draw_cards (self, snapshot, 0);
  }
  draw_cards (self, snapshot, TDAD_MARK_LIFTED);
  tdad_backdrop_draw_sketch (&backdrop, snapshot);
}

static void
tdad_canvas_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (tdad_canvas_parent_class)->css_changed (widget, change);
  g_clear_pointer (&TDAD_CANVAS (widget)->backdrop, gsk_render_node_unref);
  gtk_widget_queue_draw (widget);
}

static gboolean
has_focus_within (GtkWidget *widget)
{
  return gtk_widget_is_focus (widget) || gtk_widget_get_focus_child (widget);
}

static gboolean
tdad_canvas_grab_focus (GtkWidget *widget)
{
  TdadCanvas *self = TDAD_CANVAS (widget);
  const TdadNode *selected = self->board ? tdad_board_get_cursor (self->board) : NULL;

  if (selected)
    return gtk_widget_grab_focus (GTK_WIDGET (tdad_card_pool_obtain (self->cards, selected)));
  return GTK_WIDGET_CLASS (tdad_canvas_parent_class)->grab_focus (widget);
}

/* The canvas is one stop for Tab; the arrow keys move within it. */
static gboolean
tdad_canvas_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !has_focus_within (widget) && gtk_widget_grab_focus (widget);
}

static void
on_board_changed (TdadCanvas *self, TdadBoardChange change)
{
  const TdadNode *folder = tdad_navigator_get_folder (tdad_board_get_navigator (self->board));

  self->view = tdad_views_get (self->views, folder->key);
  if (change & TDAD_BOARD_ARRANGED)
    self->view->fit_down_to = TDAD_ZOOM_MIN;
  if (change & TDAD_BOARD_SCENE)
    tdad_card_pool_follow (self->cards);
  refresh (self);
  if (change & TDAD_BOARD_LED)
    tdad_canvas_reveal_cursor (self);
  if ((change & TDAD_BOARD_SELECTION) && has_focus_within (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
tdad_canvas_bind (TdadCanvas *self, TdadBoard *board)
{
  self->board = g_object_ref (board);
  self->cards = tdad_card_pool_new (GTK_WIDGET (self), board);
  self->views = tdad_views_new (tdad_board_get_status (board)->project->root);
  g_signal_connect_object (board, "changed", G_CALLBACK (on_board_changed), self,
                           G_CONNECT_SWAPPED);
  on_board_changed (self, TDAD_BOARD_SCENE);
}

static void
tdad_canvas_dispose (GObject *object)
{
  TdadCanvas *self = TDAD_CANVAS (object);

  g_clear_pointer (&self->cards, tdad_card_pool_free);
  g_clear_pointer (&self->views, tdad_views_free);
  g_clear_pointer (&self->pan_cache, tdad_pan_cache_free);
  g_clear_pointer (&self->backdrop, gsk_render_node_unref);
  g_clear_object (&self->board);
  G_OBJECT_CLASS (tdad_canvas_parent_class)->dispose (object);
}

static void
tdad_canvas_class_init (TdadCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_canvas_dispose;
  widget_class->size_allocate = tdad_canvas_size_allocate;
  widget_class->snapshot = tdad_canvas_snapshot;
  widget_class->css_changed = tdad_canvas_css_changed;
  widget_class->grab_focus = tdad_canvas_grab_focus;
  widget_class->focus = tdad_canvas_focus;
  gtk_widget_class_set_css_name (widget_class, "tdad-canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  viewport_changed_signal = g_signal_new ("viewport-changed", TDAD_TYPE_CANVAS, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_canvas_init (TdadCanvas *self)
{
  self->pan_cache = tdad_pan_cache_new (GTK_WIDGET (self));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
