#include "ui/canvas/tdad-minimap.h"
#include "ui/tdad-look.h"
#include <math.h>

#define PADDING 8

struct _TdadMinimap {
  GtkWidget parent_instance;
  TdadCanvas *canvas;
  GdkTexture *picture; /* of the cards; panning only moves the frame */
  TdadPoint pressed;
};

G_DEFINE_FINAL_TYPE (TdadMinimap, tdad_minimap, GTK_TYPE_WIDGET)

static TdadViewport
find_viewport (TdadMinimap *self)
{
  TdadRect bounds = tdad_board_get_scene (tdad_canvas_get_board (self->canvas))->bounds;
  TdadPoint center = tdad_rect_center (bounds);
  double width = gtk_widget_get_width (GTK_WIDGET (self)),
         height = gtk_widget_get_height (GTK_WIDGET (self));
  double zoom = MIN ((width - 2 * PADDING) / MAX (bounds.width, 4 * TDAD_CARD_WIDTH),
                     (height - 2 * PADDING) / MAX (bounds.height, 1));

  return (TdadViewport){
    { width / 2 - center.x * zoom, height / 2 - center.y * zoom }, zoom, width, height
  };
}

static TdadRect
shrink (const TdadViewport *map, TdadRect world)
{
  TdadPoint corner = tdad_viewport_to_view (map, (TdadPoint){ world.x, world.y });

  return (TdadRect){ round (corner.x), round (corner.y), MAX (round (world.width * map->zoom), 1),
                     MAX (round (world.height * map->zoom), 1) };
}

static void
draw_cards (TdadMinimap *self, cairo_t *cr, const TdadViewport *map)
{
  TdadBoard *board = tdad_canvas_get_board (self->canvas);
  const TdadScene *scene = tdad_board_get_scene (board);
  GdkRGBA colors[TDAD_N_TONES], accent = tdad_look_get_color (GTK_WIDGET (self), "accent_color");

  for (TdadTone tone = 0; tone < TDAD_N_TONES; tone++)
    colors[tone] = tdad_look_get_tone_color (GTK_WIDGET (self), tone);
  for (guint i = 0; i < scene->nodes->len; i++) {
    const TdadNode *node = scene->nodes->pdata[i];
    TdadRect rect = shrink (map, scene->rects[i]);
    gboolean is_frame = tdad_scene_get_level (scene, node) != NULL;
    TdadTone tone = tdad_status_get (tdad_board_get_status (board), node)->tone;
    GdkRGBA color = g_hash_table_contains (tdad_board_get_selection (board), node)
                        ? accent
                        : colors[is_frame ? TDAD_TONE_GREY : tone];

    color.alpha = is_frame || i >= scene->n_own ? 0.3F : 1;
    gdk_cairo_set_source_rgba (cr, &color);
    cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
    cairo_fill (cr);
  }
}

static GdkTexture *
render_picture (TdadMinimap *self, const TdadViewport *map)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  int width = map->width * scale, height = map->height * scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  gsize stride = cairo_image_surface_get_stride (surface);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, scale, scale);
  draw_cards (self, cr, map);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  g_autoptr (GBytes) pixels = g_bytes_new (cairo_image_surface_get_data (surface), stride * height);
  cairo_surface_destroy (surface);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
draw_frame (TdadMinimap *self, GtkSnapshot *snapshot, const TdadViewport *map)
{
  TdadRect rect = shrink (map, tdad_viewport_get_visible (tdad_canvas_get_viewport (self->canvas)));
  GdkRGBA line = tdad_look_get_color (GTK_WIDGET (self), "accent_color"), tint = line;
  GskRoundedRect frame = { 0 };

  if (!graphene_rect_intersection (
          &GRAPHENE_RECT_INIT (rect.x, rect.y, MAX (rect.width, 4), MAX (rect.height, 4)),
          &GRAPHENE_RECT_INIT (0, 0, map->width, map->height), &frame.bounds))
    return;
  tint.alpha = 0.1F;
  gtk_snapshot_append_color (snapshot, &tint, &frame.bounds);
  gtk_snapshot_append_border (snapshot, &frame, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ line, line, line, line });
}

static void
tdad_minimap_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadMinimap *self = TDAD_MINIMAP (widget);
  TdadViewport map = find_viewport (self);

  if (!self->picture)
    self->picture = render_picture (self, &map);
  gtk_snapshot_append_texture (snapshot, self->picture,
                               &GRAPHENE_RECT_INIT (0, 0, map.width, map.height));
  draw_frame (self, snapshot, &map);
}

static void
drop_picture (TdadMinimap *self)
{
  g_clear_object (&self->picture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
tdad_minimap_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (tdad_minimap_parent_class)->css_changed (widget, change);
  drop_picture (TDAD_MINIMAP (widget));
}

static void
on_dragged (TdadMinimap *self, double dx, double dy)
{
  const TdadViewport *viewport = tdad_canvas_get_viewport (self->canvas);
  TdadViewport map = find_viewport (self);
  TdadPoint point
      = { CLAMP (self->pressed.x + dx, 0, map.width), CLAMP (self->pressed.y + dy, 0, map.height) };
  TdadPoint wanted = tdad_viewport_to_view (viewport, tdad_viewport_to_world (&map, point));

  tdad_canvas_pan (self->canvas, viewport->width / 2 - wanted.x, viewport->height / 2 - wanted.y);
}

static void
on_pressed (TdadMinimap *self, double x, double y)
{
  self->pressed = (TdadPoint){ x, y };
  on_dragged (self, 0, 0);
}

void
tdad_minimap_bind (TdadMinimap *self, TdadCanvas *canvas)
{
  self->canvas = canvas;
  g_signal_connect_object (canvas, "viewport-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tdad_canvas_get_board (canvas), "changed", G_CALLBACK (drop_picture),
                           self, G_CONNECT_SWAPPED);
}

static void
tdad_minimap_finalize (GObject *object)
{
  g_clear_object (&TDAD_MINIMAP (object)->picture);
  G_OBJECT_CLASS (tdad_minimap_parent_class)->finalize (object);
}

static void
tdad_minimap_class_init (TdadMinimapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_minimap_finalize;
  widget_class->snapshot = tdad_minimap_snapshot;
  widget_class->css_changed = tdad_minimap_css_changed;
  gtk_widget_class_set_css_name (widget_class, "tdad-minimap");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tdad_minimap_init (TdadMinimap *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
