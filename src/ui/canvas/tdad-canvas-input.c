#include "ui/canvas/tdad-canvas-input.h"
#include <math.h>

#define PAN_STEP 60
#define ZOOM_PER_STEP 1.15

typedef struct {
  TdadCanvas *canvas;
  TdadNavigator *navigator; /* the canvas holds it */
  TdadPoint pointer;
  TdadPoint dragged; /* how much of this drag has been applied */
  gboolean is_panning;
} Input;

static const TdadNode *
find_at (Input *self, double x, double y)
{
  return tdad_scene_find_at (
      tdad_canvas_get_scene (self->canvas),
      tdad_viewport_to_world (tdad_canvas_get_viewport (self->canvas), (TdadPoint){ x, y }));
}

static gboolean
open_if_folder (Input *self, const TdadNode *node)
{
  if (!node || node->kind != TDAD_NODE_FOLDER)
    return FALSE;
  tdad_navigator_open (self->navigator, node);
  return TRUE;
}

/* On release, so that a drag which pans leaves the selection alone. */
static void
on_released (Input *self, int n_presses, double x, double y)
{
  const TdadNode *node = find_at (self, x, y);
  gboolean was_selected = node == tdad_navigator_get_selected (self->navigator);

  if (n_presses < 2 || !was_selected || !open_if_folder (self, node))
    tdad_navigator_select (self->navigator, node);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
on_drag_update (Input *self, double dx, double dy, GtkGesture *gesture)
{
  GtkWidget *widget = GTK_WIDGET (self->canvas);

  if (!self->is_panning && !gtk_drag_check_threshold (widget, 0, 0, dx, dy))
    return;
  if (!self->is_panning) {
    self->is_panning = TRUE;
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_set_cursor_from_name (widget, "grabbing");
    gtk_widget_grab_focus (widget);
  }
  tdad_canvas_pan (self->canvas, dx - self->dragged.x, dy - self->dragged.y);
  self->dragged = (TdadPoint){ dx, dy };
}

static void
on_drag_end (Input *self)
{
  self->is_panning = FALSE;
  self->dragged = (TdadPoint){ 0, 0 };
  gtk_widget_set_cursor (GTK_WIDGET (self->canvas), NULL);
}

static void
on_motion (Input *self, double x, double y)
{
  self->pointer = (TdadPoint){ x, y };
}

static gboolean
on_scroll (Input *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType held
      = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double pixels
      = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? PAN_STEP : 1;
  double zoom = tdad_canvas_get_viewport (self->canvas)->zoom;

  if (held & GDK_CONTROL_MASK)
    tdad_canvas_zoom (self->canvas, zoom * pow (ZOOM_PER_STEP, -dy * pixels / PAN_STEP),
                      &self->pointer);
  else if (held & GDK_SHIFT_MASK)
    tdad_canvas_pan (self->canvas, -dy * pixels, -dx * pixels);
  else
    tdad_canvas_pan (self->canvas, -dx * pixels, -dy * pixels);
  return GDK_EVENT_STOP;
}

static void
move_selection (Input *self, TdadPoint direction)
{
  const TdadScene *scene = tdad_canvas_get_scene (self->canvas);
  const TdadNode *selected = tdad_navigator_get_selected (self->navigator);
  TdadRect visible = tdad_viewport_get_visible (tdad_canvas_get_viewport (self->canvas));
  const TdadNode *next = selected
                             ? tdad_scene_find_next (scene, selected, direction)
                             : tdad_scene_find_nearest (scene, (TdadPoint){ visible.x, visible.y });

  if (next)
    tdad_navigator_select (self->navigator, next);
  tdad_canvas_reveal_selected (self->canvas);
}

static gboolean
on_arrow (Input *self, TdadPoint direction, GdkModifierType held)
{
  if (held & GDK_CONTROL_MASK)
    tdad_canvas_pan (self->canvas, -direction.x * PAN_STEP, -direction.y * PAN_STEP);
  else
    move_selection (self, direction);
  return GDK_EVENT_STOP;
}

static gboolean
on_key (Input *self, guint key, guint code, GdkModifierType held)
{
  if (held & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  switch (key) {
  case GDK_KEY_Left:
    return on_arrow (self, (TdadPoint){ -1, 0 }, held);
  case GDK_KEY_Right:
    return on_arrow (self, (TdadPoint){ 1, 0 }, held);
  case GDK_KEY_Up:
    return on_arrow (self, (TdadPoint){ 0, -1 }, held);
  case GDK_KEY_Down:
    return on_arrow (self, (TdadPoint){ 0, 1 }, held);
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    return open_if_folder (self, tdad_navigator_get_selected (self->navigator));
  case GDK_KEY_Escape:
    tdad_navigator_select (self->navigator, NULL);
    return GDK_EVENT_STOP;
  default:
    return GDK_EVENT_PROPAGATE;
  }
}

void
tdad_canvas_input_attach (TdadCanvas *canvas, TdadNavigator *navigator)
{
  Input *self = g_new0 (Input, 1);
  GtkWidget *widget = GTK_WIDGET (canvas);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *scroll
      = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  self->canvas = canvas;
  self->navigator = navigator;
  g_object_set_data_full (G_OBJECT (canvas), "tdad-input", self, g_free);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);

  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_add_controller (widget, keys);
}
