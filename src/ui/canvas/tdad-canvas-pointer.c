#include "graph/tdad-lookup.h"
#include "ui/canvas/tdad-canvas-input.h"
#include <math.h>

/* In view pixels. */
#define WHEEL_STEP 60
#define HANDLE_REACH 14
#define EDGE_REACH 8

#define ZOOM_PER_STEP 1.15

typedef struct {
  TdadCanvas *canvas;
  TdadBoard *board; /* the canvas holds it */
  TdadPoint pointer;
  guint32 clicked_at; /* when a click that may be the first of two ended; else 0 */
  TdadPoint clicked;
  gboolean was_on_card;
  double zoom_before_pinch;
} Pointer;

TdadHit
tdad_canvas_hit (TdadCanvas *canvas, TdadPoint view)
{
  const TdadViewport *viewport = tdad_canvas_get_viewport (canvas);
  const TdadScene *scene = tdad_board_get_scene (tdad_canvas_get_board (canvas));
  const TdadFace *faces = tdad_canvas_get_faces (canvas);
  guint count = scene->nodes->len;
  TdadPoint world = tdad_viewport_to_world (viewport, view);
  TdadPoint at = { view.x - round (viewport->offset.x), view.y - round (viewport->offset.y) };
  double reach
      = HANDLE_REACH * CLAMP (viewport->zoom / TDAD_ZOOM_CARDS, 0.5, MAX (viewport->zoom, 1));
  int to_the_left = tdad_faces_find_at (faces, count, (TdadPoint){ at.x - reach, at.y });

  if (to_the_left >= 0 && faces[to_the_left].kind > TDAD_FACE_TAG) {
    TdadPoint handle = tdad_rect_get_handle (faces[to_the_left].rect);

    if (hypot (at.x - handle.x, at.y - handle.y) < reach)
      return (TdadHit){ scene->nodes->pdata[to_the_left], TRUE, world };
  }

  int card = tdad_faces_find_at (faces, count, at);
  return (TdadHit){ card >= 0 ? scene->nodes->pdata[card] : NULL, FALSE, world };
}

static int
find_link (Pointer *self, TdadPoint world)
{
  double zoom = tdad_canvas_get_viewport (self->canvas)->zoom;

  return zoom < TDAD_ZOOM_TITLES ? -1
                                 : tdad_scene_find_link_at (tdad_board_get_scene (self->board),
                                                            world, EDGE_REACH / zoom);
}

static void
select_hit (Pointer *self, TdadHit hit)
{
  int link = hit.node ? -1 : find_link (self, hit.world);

  if (link >= 0)
    tdad_board_select_link (self->board, link);
  else
    tdad_board_select (self->board, hit.node);
}

/* The first click of a double-click may have opened a pane and moved the cards. What the first
 * click hit therefore decides. */
static void
click_again (Pointer *self, TdadHit hit)
{
  GtkWidget *widget = GTK_WIDGET (self->canvas);

  if (self->was_on_card)
    gtk_widget_activate_action (widget, "graph.open", NULL);
  else if (!hit.node && !tdad_board_get_link (self->board, NULL, NULL))
    gtk_widget_activate_action (widget, "graph.new-feature-at", "(dd)", hit.world.x, hit.world.y);
}

/* GTK 4.8 miscounts the clicks that follow soon after one somewhere else. */
static gboolean
is_second_click (Pointer *self, TdadPoint place, guint32 time)
{
  int longest, farthest;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self->canvas)), "gtk-double-click-time",
                &longest, "gtk-double-click-distance", &farthest, NULL);
  return self->clicked_at != 0 && time - self->clicked_at <= (guint32)longest
         && hypot (place.x - self->clicked.x, place.y - self->clicked.y) <= 2 * farthest;
}

/* On release, so that a drag which pans leaves the selection alone. */
static void
on_released (Pointer *self, int n_presses, double x, double y, GtkEventController *click)
{
  TdadHit hit = tdad_canvas_hit (self->canvas, (TdadPoint){ x, y });
  gboolean adds
      = gtk_event_controller_get_current_event_state (click) & (GDK_CONTROL_MASK | GDK_SHIFT_MASK);
  g_autofree char *target = hit.is_handle ? tdad_node_dup_target (hit.node) : NULL;
  guint32 time = gtk_event_controller_get_current_event_time (click);
  gboolean is_second = is_second_click (self, (TdadPoint){ x, y }, time);

  self->clicked_at = 0;
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  if (adds) {
    if (hit.node)
      tdad_board_toggle (self->board, hit.node);
  } else if (is_second && self->was_on_card == (tdad_board_get_cursor (self->board) != NULL)) {
    click_again (self, hit);
  } else if (target) {
    gtk_widget_activate_action (GTK_WIDGET (self->canvas), "graph.connect-from", "s", target);
  } else {
    self->clicked_at = time;
    self->clicked = (TdadPoint){ x, y };
    self->was_on_card = hit.node != NULL;
    select_hit (self, hit);
  }
}

static void
ask_for_menu (Pointer *self, double x, double y)
{
  TdadHit hit = tdad_canvas_hit (self->canvas, (TdadPoint){ x, y });

  /* Held, so that no pane opens and moves the card from under its menu. */
  tdad_board_set_held (self->board, TRUE);
  if (hit.node && g_hash_table_contains (tdad_board_get_selection (self->board), hit.node))
    tdad_board_select_also (self->board, hit.node);
  else
    select_hit (self, hit);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_widget_activate_action (GTK_WIDGET (self->canvas), "canvas.menu-at", "(dd)", x, y);
}

static void
on_secondary_pressed (Pointer *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  ask_for_menu (self, x, y);
}

static void
on_long_pressed (Pointer *self, double x, double y, GtkGesture *gesture)
{
  on_secondary_pressed (self, 1, x, y, gesture);
}

static void
on_motion (Pointer *self, double x, double y, GtkEventController *motion)
{
  const char *name = NULL;

  self->pointer = (TdadPoint){ x, y };
  if (gtk_event_controller_get_current_event_state (motion) & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK))
    return;

  TdadHit hit = tdad_canvas_hit (self->canvas, self->pointer);
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self->canvas));
  if (hit.is_handle)
    name = "crosshair";
  else if (!hit.node && find_link (self, hit.world) >= 0)
    name = "pointer";
  if (g_strcmp0 (name, cursor ? gdk_cursor_get_name (cursor) : NULL) != 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self->canvas), name);
}

static gboolean
on_scroll (Pointer *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType held
      = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double pixels
      = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 1;
  double zoom = tdad_canvas_get_viewport (self->canvas)->zoom;

  if (held & GDK_CONTROL_MASK)
    tdad_canvas_zoom (self->canvas, zoom * pow (ZOOM_PER_STEP, -dy * pixels / WHEEL_STEP),
                      &self->pointer);
  else if (held & GDK_SHIFT_MASK)
    tdad_canvas_pan (self->canvas, -dy * pixels, -dx * pixels);
  else
    tdad_canvas_pan (self->canvas, -dx * pixels, -dy * pixels);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begun (Pointer *self, GdkEventSequence *sequence, GtkGesture *pinch)
{
  self->zoom_before_pinch = tdad_canvas_get_viewport (self->canvas)->zoom;
  gtk_gesture_set_state (pinch, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinched (Pointer *self, double scale, GtkGesture *pinch)
{
  TdadPoint middle = self->pointer;

  gtk_gesture_get_bounding_box_center (pinch, &middle.x, &middle.y);
  tdad_canvas_zoom (self->canvas, self->zoom_before_pinch * scale, &middle);
}

static gpointer
attach (Pointer *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), controller);
  return controller;
}

void
tdad_canvas_attach_pointer (TdadCanvas *canvas)
{
  Pointer *self = g_new0 (Pointer, 1);

  self->canvas = canvas;
  self->board = tdad_canvas_get_board (canvas);
  g_object_set_data_full (G_OBJECT (canvas), "tdad-pointer", self, g_free);

  attach (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  attach (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
          G_CALLBACK (on_scroll));
  gtk_gesture_single_set_button (
      attach (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_secondary_pressed)),
      GDK_BUTTON_SECONDARY);
  gtk_gesture_single_set_touch_only (
      attach (self, gtk_gesture_long_press_new (), "pressed", G_CALLBACK (on_long_pressed)), TRUE);
  g_signal_connect_swapped (
      attach (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion)), "enter",
      G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (
      attach (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begun)), "scale-changed",
      G_CALLBACK (on_pinched), self);
}
