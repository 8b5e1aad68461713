#include "ui/canvas/tdad-canvas.h"
#include "ui/canvas/tdad-backdrop.h"
#include "ui/canvas/tdad-card.h"
#include "ui/canvas/tdad-item-pool.h"
#include "ui/canvas/tdad-pan-cache.h"
#include "ui/canvas/tdad-tile.h"
#include "ui/tdad-look.h"
#include <math.h>

/* How far a card's outline and shadow reach. */
#define CARD_HALO 10

/* A folder opens with all its cards in view if they fit at LEAST_WHOLE_ZOOM. Otherwise it opens on
 * its first cards, at OPENING_ZOOM. */
#define LEAST_WHOLE_ZOOM 0.4
#define OPENING_ZOOM 0.65

/* A small plan with frames opens at a zoom where every card has a title. A larger plan opens
 * further out, to show all of its folders. */
#define LEAST_SMALL_MAP_ZOOM 0.25
#define MOST_CARDS_IN_SMALL_MAP 50
#define LEAST_MAP_ZOOM 0.06

struct _TdadCanvas {
  GtkWidget parent_instance;
  TdadBoard *board;
  TdadItemPool *items;
  TdadFolderView *view;
  TdadSketch sketch;
  TdadFace *faces;
  double faces_zoom, faces_text_scale;
  /* The folder that the user works in, which stays in place when frames make room. */
  char *anchor_key;
  TdadPoint anchor_origin;
  gboolean must_reveal; /* the cursor, once the canvas has a size */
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
  return (TdadBackdrop){ GTK_WIDGET (self), self->board, &self->view->viewport, &self->sketch,
                         self->faces };
}

/* Where the cursor's card is, or as much of a frame's corner as a card would take. */
static gboolean
find_cursor (TdadCanvas *self, TdadRect *rect)
{
  const TdadRect *whole
      = tdad_scene_get_rect (get_scene (self), tdad_board_get_cursor (self->board));

  if (whole)
    *rect = tdad_rect_for_card ((TdadPoint){ whole->x, whole->y });
  return whole != NULL;
}

static gboolean
is_cursor (TdadCanvas *self, guint card)
{
  return get_scene (self)->nodes->pdata[card] == tdad_board_get_cursor (self->board);
}

/* The card's face, in view coordinates. The cursor's card always gets a title, because it needs a
 * widget to hold the focus. */
static TdadFace
get_face (TdadCanvas *self, guint card)
{
  const TdadViewport *viewport = &self->view->viewport;
  const TdadSketch *sketch = &self->sketch;
  TdadBackdrop backdrop = get_backdrop (self);
  TdadFace face = self->faces[card];
  TdadPoint shift = viewport->offset;

  if (face.kind == TDAD_FACE_BLANK && is_cursor (self, card))
    face = tdad_face_make_tag (face, self->faces_text_scale);
  if (sketch->kind == TDAD_SKETCH_MOVE && tdad_backdrop_is_lifted (&backdrop, card))
    shift = (TdadPoint){ shift.x + (sketch->end.x - sketch->start.x) * viewport->zoom,
                         shift.y + (sketch->end.y - sketch->start.y) * viewport->zoom };
  /* Whole pixels keep text and borders crisp. */
  face.rect = tdad_rect_shift (face.rect, (TdadPoint){ round (shift.x), round (shift.y) });
  return face;
}

/* The widget that the card needs now, or G_TYPE_NONE. */
static GType
choose_type (TdadCanvas *self, guint card)
{
  const TdadViewport *viewport = &self->view->viewport;
  TdadFace face = get_face (self, card);
  double halo = CARD_HALO * MAX (viewport->zoom, 1);
  TdadRect view = { -halo, -halo, viewport->width + 2 * halo, viewport->height + 2 * halo };

  if (face.kind == TDAD_FACE_BLANK
      || !(tdad_rect_overlaps (face.rect, view) || is_cursor (self, card)))
    return G_TYPE_NONE;
  return face.kind == TDAD_FACE_CARD ? TDAD_TYPE_CARD : TDAD_TYPE_TILE;
}

static gboolean
is_needed (const TdadNode *node, TdadCanvasItem *item, gpointer data)
{
  return choose_type (data, tdad_scene_get_index (get_scene (data), node)) == G_OBJECT_TYPE (item);
}

static TdadMarks
find_marks (TdadCanvas *self, guint card)
{
  const TdadScene *scene = get_scene (self);
  const TdadSketch *sketch = &self->sketch;
  TdadBackdrop backdrop = get_backdrop (self);
  TdadMarks marks = (tdad_backdrop_is_lifted (&backdrop, card) ? TDAD_MARK_LIFTED : 0)
                    | (tdad_backdrop_is_dimmed (&backdrop, card) ? TDAD_MARK_DIMMED : 0);

  if (g_hash_table_contains (tdad_board_get_selection (self->board), scene->nodes->pdata[card])
      || (sketch->kind == TDAD_SKETCH_BAND
          && tdad_scene_is_in_band (scene, card, tdad_rect_between (sketch->start, sketch->end))))
    return marks | TDAD_MARK_SELECTED;
  if (tdad_rect_equals (scene->rects[card], sketch->target))
    return marks | TDAD_MARK_TARGET | (sketch->is_refused ? TDAD_MARK_REFUSED : 0);
  return marks;
}

static void
update_item (gpointer node, gpointer item, gpointer data)
{
  TdadCanvas *self = data;
  guint card = tdad_scene_get_index (get_scene (self), node);
  TdadFace face = get_face (self, card);

  tdad_canvas_item_set_marks (item, find_marks (self, card));
  if (TDAD_IS_TILE (item))
    tdad_tile_fit (item, face.kind, face.rect.width / self->faces_text_scale,
                   face.rect.height / self->faces_text_scale);
}

static void
update_faces (TdadCanvas *self, double text_scale)
{
  const TdadScene *scene = get_scene (self);
  double zoom = self->view->viewport.zoom;

  if (self->faces && self->faces_zoom == zoom && self->faces_text_scale == text_scale)
    return;

  g_autofree guint8 *ranks = g_new (guint8, scene->nodes->len);
  for (guint i = 0; i < scene->nodes->len; i++)
    ranks[i] = tdad_status_get (tdad_board_get_status (self->board), scene->nodes->pdata[i])->tone;
  g_free (self->faces);
  self->faces = tdad_faces_new (scene, zoom, text_scale, ranks);
  self->faces_zoom = zoom;
  self->faces_text_scale = text_scale;
}

static double
choose_least_zoom (TdadCanvas *self, double text_scale)
{
  const TdadScene *scene = get_scene (self);
  double least = (scene->levels->len > 1 ? LEAST_MAP_ZOOM : LEAST_WHOLE_ZOOM) * text_scale;

  if (self->view->fit == TDAD_FIT_READABLE && scene->levels->len > 1
      && scene->nodes->len <= MOST_CARDS_IN_SMALL_MAP)
    return LEAST_SMALL_MAP_ZOOM * text_scale;
  if (self->view->fit == TDAD_FIT_ALL
      || tdad_viewport_find_fit (&self->view->viewport, scene->bounds) >= least)
    return TDAD_ZOOM_MIN;
  return OPENING_ZOOM * text_scale;
}

static void
update_viewport (TdadCanvas *self)
{
  TdadViewport *viewport = &self->view->viewport;
  /* Cards have a fixed size, so the canvas honours large text by starting at a larger zoom. */
  double scale = MIN (tdad_look_get_text_scale (GTK_WIDGET (self)), TDAD_ZOOM_MAX);

  viewport->width = gtk_widget_get_width (GTK_WIDGET (self));
  viewport->height = gtk_widget_get_height (GTK_WIDGET (self));
  if (self->view->fit != TDAD_FIT_NONE)
    tdad_viewport_fit (viewport, get_scene (self)->bounds, choose_least_zoom (self, scale), scale);
  update_faces (self, scale);
  g_clear_pointer (&self->backdrop, gsk_render_node_unref);
}

static void
choose_anchor (TdadCanvas *self)
{
  const TdadScene *scene = get_scene (self);
  TdadRect visible = tdad_viewport_get_visible (&self->view->viewport), cursor;
  const TdadLevel *level
      = find_cursor (self, &cursor) && tdad_rect_overlaps (cursor, visible)
            ? tdad_scene_get_level_around (scene, tdad_board_get_cursor (self->board))
            : tdad_scene_get_level (
                  scene, tdad_scene_find_folder_at (scene, tdad_rect_center (visible), NULL));

  g_free (self->anchor_key);
  self->anchor_key = g_strdup (level->folder->key);
  self->anchor_origin = level->origin;
}

static void
follow_anchor (TdadCanvas *self)
{
  TdadViewport *viewport = &self->view->viewport;
  const TdadLevel *level = tdad_scene_get_level (
      get_scene (self), tdad_graph_get_folder (tdad_board_get_status (self->board)->project->graph,
                                               self->anchor_key));

  if (!level)
    return;
  viewport->offset.x -= (level->origin.x - self->anchor_origin.x) * viewport->zoom;
  viewport->offset.y -= (level->origin.y - self->anchor_origin.y) * viewport->zoom;
}

static gboolean
has_focus_within (GtkWidget *widget)
{
  return gtk_widget_is_focus (widget) || gtk_widget_get_focus_child (widget);
}

/* Changes widgets, so it must not run during layout. */
static void
update_cards (TdadCanvas *self)
{
  const TdadScene *scene = get_scene (self);

  update_viewport (self);
  choose_anchor (self);
  tdad_item_pool_keep_only (self->items, is_needed, self);
  for (guint i = 0; i < scene->nodes->len; i++) {
    GType type = choose_type (self, i);

    if (type != G_TYPE_NONE)
      tdad_item_pool_obtain (self->items, scene->nodes->pdata[i], type);
  }
  tdad_item_pool_foreach (self->items, update_item, self);
  /* The cursor's card may have given way to a tile, or the other way round. */
  if (gtk_widget_is_focus (GTK_WIDGET (self)) && tdad_board_get_cursor (self->board))
    gtk_widget_grab_focus (GTK_WIDGET (self));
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
finish_move (TdadCanvas *self, TdadFit fit)
{
  self->view->fit = fit;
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

const TdadSketch *
tdad_canvas_get_sketch (TdadCanvas *self)
{
  return &self->sketch;
}

const TdadFace *
tdad_canvas_get_faces (TdadCanvas *self)
{
  return self->faces;
}

static TdadPoint
find_corner_in_view (TdadCanvas *self, const TdadNode *node)
{
  const TdadRect *rect = tdad_scene_get_rect (get_scene (self), node);

  return tdad_viewport_to_view (&self->view->viewport, (TdadPoint){ rect->x, rect->y });
}

void
tdad_canvas_toggle_folder (TdadCanvas *self, const TdadNode *folder)
{
  TdadPoint before = find_corner_in_view (self, folder);

  self->view->fit = TDAD_FIT_NONE;
  tdad_layout_set_expanded (tdad_board_get_layout (self->board), folder,
                            !tdad_scene_get_level (get_scene (self), folder));

  TdadPoint after = find_corner_in_view (self, folder);
  self->view->viewport.offset.x += before.x - after.x;
  self->view->viewport.offset.y += before.y - after.y;
  refresh (self);
}

void
tdad_canvas_set_sketch (TdadCanvas *self, const TdadSketch *sketch)
{
  self->sketch = sketch ? *sketch : (TdadSketch){ 0 };
  finish_move (self, TDAD_FIT_NONE);
}

void
tdad_canvas_pan (TdadCanvas *self, double dx, double dy)
{
  self->view->viewport.offset.x += dx;
  self->view->viewport.offset.y += dy;
  self->view->fit = TDAD_FIT_NONE;
  tdad_pan_cache_keep_going (self->pan_cache);
  update_cards (self);
}

void
tdad_canvas_zoom (TdadCanvas *self, double zoom, const TdadPoint *anchor)
{
  TdadViewport *viewport = &self->view->viewport;
  TdadRect visible = tdad_viewport_get_visible (viewport), cursor;
  gboolean shows_cursor
      = find_cursor (self, &cursor) && tdad_rect_holds_point (visible, tdad_rect_center (cursor));
  TdadPoint middle
      = tdad_viewport_to_view (viewport, tdad_rect_center (shows_cursor ? cursor : visible));

  tdad_viewport_zoom_at (viewport, zoom, anchor ? *anchor : middle);
  finish_move (self, TDAD_FIT_NONE);
}

void
tdad_canvas_fit (TdadCanvas *self)
{
  finish_move (self, TDAD_FIT_ALL);
}

void
tdad_canvas_reveal_cursor (TdadCanvas *self)
{
  TdadViewport moved = self->view->viewport;
  TdadPoint offset = moved.offset;
  TdadRect cursor;

  if (find_cursor (self, &cursor) && moved.width > 0)
    tdad_viewport_reveal (&moved, cursor);
  if (moved.offset.x != offset.x || moved.offset.y != offset.y)
    tdad_canvas_pan (self, moved.offset.x - offset.x, moved.offset.y - offset.y);
}

/* A card that was chosen elsewhere must be found at a glance, so the view also comes closer. */
static void
show_cursor (TdadCanvas *self)
{
  TdadViewport *viewport = &self->view->viewport;
  int card = tdad_scene_get_index (get_scene (self), tdad_board_get_cursor (self->board));

  self->must_reveal = viewport->width == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (card < 0 || self->must_reveal)
    return;
  if (self->faces[card].kind > TDAD_FACE_TAG) {
    tdad_canvas_reveal_cursor (self);
    return;
  }
  tdad_viewport_fit (viewport, get_scene (self)->rects[card], TDAD_ZOOM_MIN,
                     OPENING_ZOOM * self->faces_text_scale);
  finish_move (self, TDAD_FIT_NONE);
}

static void
allocate_item (gpointer node, gpointer item, gpointer data)
{
  TdadCanvas *self = data;
  guint card = tdad_scene_get_index (get_scene (self), node);
  TdadRect rect = get_face (self, card).rect;
  GskTransform *transform = gsk_transform_translate (NULL, &GRAPHENE_POINT_INIT (rect.x, rect.y));
  double zoom = 1, excess = 1;
  int width, height;

  if (TDAD_IS_CARD (item)) {
    rect = tdad_rect_for_card ((TdadPoint){ 0, 0 });
    zoom = self->view->viewport.zoom;
    excess = tdad_look_get_text_scale (item);
  }
  /* Large text gets a larger card, which is shrunk back to its place, where its arrows end. */
  gtk_widget_measure (item, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (item, GTK_ORIENTATION_VERTICAL, MAX (width, rect.width), &height, NULL, NULL,
                      NULL);
  excess = MAX (MAX (width / rect.width, height / rect.height), excess);

  float scale = zoom / excess;
  gtk_widget_allocate (item, ceil (rect.width * excess), ceil (rect.height * excess), -1,
                       gsk_transform_scale (transform, scale, scale));
}

static gboolean
refresh_after_resize (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  TdadCanvas *self = TDAD_CANVAS (widget);

  refresh (self);
  if (self->must_reveal)
    show_cursor (self);
  return G_SOURCE_REMOVE;
}

/* A pane that opens beside the canvas must not cover the card that it is about. */
static void
resize_view (TdadCanvas *self)
{
  TdadViewport *viewport = &self->view->viewport;
  TdadRect cursor;
  gboolean was_in_view = find_cursor (self, &cursor)
                         && tdad_rect_overlaps (cursor, tdad_viewport_get_visible (viewport));

  tdad_pan_cache_stop (self->pan_cache);
  update_viewport (self);
  if (was_in_view)
    tdad_viewport_reveal (viewport, cursor);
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
  tdad_item_pool_foreach (self->items, allocate_item, self);
}

static void
tdad_canvas_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_canvas_parent_class)->map (widget);
  if (TDAD_CANVAS (widget)->must_reveal)
    gtk_widget_add_tick_callback (widget, refresh_after_resize, NULL, NULL);
}

static void
draw_cards (TdadCanvas *self, GtkSnapshot *snapshot, TdadMarks lifted)
{
  for (GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self)); card;
       card = gtk_widget_get_next_sibling (card))
    if ((tdad_canvas_item_get_marks (TDAD_CANVAS_ITEM (card)) & TDAD_MARK_LIFTED) == lifted)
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
tdad_canvas_grab_focus (GtkWidget *widget)
{
  TdadCanvas *self = TDAD_CANVAS (widget);
  const TdadNode *selected = self->board ? tdad_board_get_cursor (self->board) : NULL;

  if (!selected)
    return GTK_WIDGET_CLASS (tdad_canvas_parent_class)->grab_focus (widget);
  return gtk_widget_grab_focus (GTK_WIDGET (tdad_item_pool_obtain (
      self->items, selected,
      choose_type (self, tdad_scene_get_index (get_scene (self), selected)))));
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

  self->view
      = tdad_views_get (tdad_layout_get_views (tdad_board_get_layout (self->board)), folder->key);
  if (change & TDAD_BOARD_ARRANGED)
    self->view->fit = TDAD_FIT_ALL;
  if ((change & TDAD_BOARD_SCENE) && !(change & TDAD_BOARD_FOLDER))
    follow_anchor (self);
  if (change & TDAD_BOARD_SCENE) {
    g_clear_pointer (&self->faces, g_free);
    tdad_item_pool_follow (self->items);
  }
  refresh (self);
  if (change & TDAD_BOARD_LED)
    show_cursor (self);
  if ((change & TDAD_BOARD_SELECTION) && has_focus_within (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
tdad_canvas_bind (TdadCanvas *self, TdadBoard *board)
{
  self->board = g_object_ref (board);
  self->items = tdad_item_pool_new (GTK_WIDGET (self), board);
  g_signal_connect_object (board, "changed", G_CALLBACK (on_board_changed), self,
                           G_CONNECT_SWAPPED);
  on_board_changed (self, TDAD_BOARD_SCENE | TDAD_BOARD_FOLDER);
}

static void
tdad_canvas_dispose (GObject *object)
{
  TdadCanvas *self = TDAD_CANVAS (object);

  g_clear_pointer (&self->items, tdad_item_pool_free);
  g_clear_pointer (&self->faces, g_free);
  g_clear_pointer (&self->anchor_key, g_free);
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
  widget_class->map = tdad_canvas_map;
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
