#include "ui/canvas/tdad-canvas.h"
#include "ui/canvas/tdad-backdrop.h"
#include "ui/canvas/tdad-card-pool.h"
#include <math.h>

/* A large folder opens on its first cards, not on a mosaic. */
#define LEAST_OPENING_ZOOM 0.65

/* How far a card's outline and shadow reach. */
#define CARD_HALO 10

typedef struct {
  TdadViewport viewport;
  double fit_down_to; /* the least zoom while the view fits itself; 0 once the user has moved it */
} View;

struct _TdadCanvas {
  GtkWidget parent_instance;
  TdadNavigator *navigator;
  TdadScene *scene;
  TdadCardPool *cards;
  GHashTable *views; /* folder key → View */
  View *view;
  /* Kept between frames, so that a card's spinner repaints only itself. */
  GskRenderNode *backdrop;
};

G_DEFINE_FINAL_TYPE (TdadCanvas, tdad_canvas, GTK_TYPE_WIDGET)

static guint viewport_changed_signal;

static gboolean
is_in_view (TdadCanvas *self, TdadRect rect)
{
  const TdadViewport *viewport = &self->view->viewport;

  return viewport->zoom >= TDAD_ZOOM_FAR
         && tdad_rect_overlaps (tdad_rect_grow (rect, CARD_HALO, CARD_HALO),
                                tdad_viewport_get_visible (viewport));
}

/* The selected card stays wherever it is, because it holds the focus. */
static gboolean
needs_card (const TdadNode *node, gpointer data)
{
  TdadCanvas *self = data;
  const TdadRect *rect = tdad_scene_get_rect (self->scene, node);

  return rect
         && (node == tdad_navigator_get_selected (self->navigator) || is_in_view (self, *rect));
}

static void
update_viewport (TdadCanvas *self)
{
  TdadViewport *viewport = &self->view->viewport;

  viewport->width = gtk_widget_get_width (GTK_WIDGET (self));
  viewport->height = gtk_widget_get_height (GTK_WIDGET (self));
  if (self->view->fit_down_to > 0)
    tdad_viewport_fit (viewport, self->scene->bounds, self->view->fit_down_to);
  g_clear_pointer (&self->backdrop, gsk_render_node_unref);
}

/* Changes widgets, so it must not run during layout. */
static void
refresh (TdadCanvas *self)
{
  const TdadNode *selected = tdad_navigator_get_selected (self->navigator);

  update_viewport (self);
  tdad_card_pool_keep_only (self->cards, needs_card, self);
  for (guint i = 0; i < self->scene->nodes->len; i++) {
    const TdadNode *node = self->scene->nodes->pdata[i];

    if (node == selected || is_in_view (self, self->scene->rects[i]))
      tdad_card_pool_obtain (self->cards, node);
  }
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, viewport_changed_signal, 0);
}

static void
finish_move (TdadCanvas *self, double fit_down_to)
{
  self->view->fit_down_to = fit_down_to;
  refresh (self);
}

const TdadScene *
tdad_canvas_get_scene (TdadCanvas *self)
{
  return self->scene;
}

const TdadViewport *
tdad_canvas_get_viewport (TdadCanvas *self)
{
  return &self->view->viewport;
}

void
tdad_canvas_pan (TdadCanvas *self, double dx, double dy)
{
  self->view->viewport.offset.x += dx;
  self->view->viewport.offset.y += dy;
  finish_move (self, 0);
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
tdad_canvas_reveal_selected (TdadCanvas *self)
{
  const TdadRect *rect
      = tdad_scene_get_rect (self->scene, tdad_navigator_get_selected (self->navigator));
  TdadViewport moved = self->view->viewport;
  TdadPoint offset = moved.offset;

  if (rect)
    tdad_viewport_reveal (&moved, *rect);
  if (moved.offset.x != offset.x || moved.offset.y != offset.y)
    tdad_canvas_pan (self, moved.offset.x - offset.x, moved.offset.y - offset.y);
}

static void
allocate_card (gpointer node, gpointer card, gpointer data)
{
  TdadCanvas *self = data;
  const TdadViewport *viewport = &self->view->viewport;
  TdadRect rect = *tdad_scene_get_rect (self->scene, node);
  /* Whole pixels keep text and borders crisp. */
  graphene_point_t corner = { round (rect.x * viewport->zoom) + round (viewport->offset.x),
                              round (rect.y * viewport->zoom) + round (viewport->offset.y) };
  GskTransform *transform = gsk_transform_translate (NULL, &corner);
  int width, height;

  /* Large fonts may need more than a card's usual size. */
  gtk_widget_measure (card, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  width = MAX (width, rect.width);
  gtk_widget_measure (card, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  gtk_widget_allocate (card, width, MAX (height, rect.height), -1,
                       gsk_transform_scale (transform, viewport->zoom, viewport->zoom));
}

static gboolean
refresh_after_resize (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  refresh (TDAD_CANVAS (widget));
  return G_SOURCE_REMOVE;
}

static void
tdad_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadCanvas *self = TDAD_CANVAS (widget);

  if (!self->scene)
    return;
  if (width != self->view->viewport.width || height != self->view->viewport.height) {
    update_viewport (self);
    gtk_widget_add_tick_callback (widget, refresh_after_resize, NULL, NULL);
  }
  tdad_card_pool_foreach (self->cards, allocate_card, self);
}

static void
tdad_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadCanvas *self = TDAD_CANVAS (widget);

  if (self->scene && !self->backdrop)
    self->backdrop = tdad_backdrop_render (&(TdadBackdrop){
        .widget = widget,
        .scene = self->scene,
        .status = tdad_navigator_get_status (self->navigator),
        .viewport = &self->view->viewport,
        .selected = tdad_navigator_get_selected (self->navigator),
    });
  if (self->backdrop)
    gtk_snapshot_append_node (snapshot, self->backdrop);
  GTK_WIDGET_CLASS (tdad_canvas_parent_class)->snapshot (widget, snapshot);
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
  const TdadNode *selected = self->scene ? tdad_navigator_get_selected (self->navigator) : NULL;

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
load_scene (TdadCanvas *self)
{
  const TdadNode *folder = tdad_navigator_get_folder (self->navigator);

  g_clear_pointer (&self->scene, tdad_scene_free);
  self->scene = tdad_scene_new (folder);
  self->view = g_hash_table_lookup (self->views, folder->key);
  if (!self->view) {
    self->view = g_new0 (View, 1);
    self->view->fit_down_to = LEAST_OPENING_ZOOM;
    g_hash_table_insert (self->views, g_strdup (folder->key), self->view);
  }
}

static void
on_navigated (TdadCanvas *self, TdadChange change)
{
  if (change & (TDAD_CHANGE_STATUS | TDAD_CHANGE_FOLDER))
    load_scene (self);
  if (change & TDAD_CHANGE_STATUS)
    tdad_card_pool_set_status (self->cards, tdad_navigator_get_status (self->navigator));
  tdad_card_pool_select (self->cards, tdad_navigator_get_selected (self->navigator));
  refresh (self);
  if (change & TDAD_CHANGE_FOLDER)
    tdad_canvas_reveal_selected (self);
  if ((change & TDAD_CHANGE_SELECTION) && has_focus_within (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
tdad_canvas_bind (TdadCanvas *self, TdadNavigator *navigator)
{
  self->navigator = g_object_ref (navigator);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  on_navigated (self, TDAD_CHANGE_STATUS);
}

static void
tdad_canvas_dispose (GObject *object)
{
  TdadCanvas *self = TDAD_CANVAS (object);

  g_clear_pointer (&self->scene, tdad_scene_free);
  g_clear_pointer (&self->cards, tdad_card_pool_free);
  g_clear_pointer (&self->views, g_hash_table_unref);
  g_clear_pointer (&self->backdrop, gsk_render_node_unref);
  g_clear_object (&self->navigator);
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
  self->cards = tdad_card_pool_new (GTK_WIDGET (self));
  self->views = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
