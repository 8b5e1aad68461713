#include "ui/canvas/tdad-canvas-input.h"

#define PAN_STEP 60

static void
move_cursor (TdadCanvas *canvas, TdadPoint direction, gboolean extends)
{
  TdadBoard *board = tdad_canvas_get_board (canvas);
  const TdadScene *scene = tdad_board_get_scene (board);
  const TdadNode *cursor = tdad_board_get_cursor (board);
  TdadRect visible = tdad_viewport_get_visible (tdad_canvas_get_viewport (canvas));
  const TdadNode *next = cursor
                             ? tdad_scene_find_next (scene, cursor, direction)
                             : tdad_scene_find_nearest (scene, (TdadPoint){ visible.x, visible.y });

  if (next)
    (extends ? tdad_board_select_also : tdad_board_select) (board, next);
  tdad_canvas_reveal_cursor (canvas);
}

/* By one step of the grid, or past the cards that are in the way. */
static void
move_cards (TdadCanvas *canvas, TdadPoint direction)
{
  TdadBoard *board = tdad_canvas_get_board (canvas);
  g_autoptr (GPtrArray) selection = tdad_board_list_selected (board, TRUE);
  TdadPoint shift = { 0, 0 };

  if (selection->len == 0)
    return;
  do {
    shift.x += direction.x * TDAD_GRID_PITCH;
    shift.y += direction.y * TDAD_GRID_PITCH;
  } while (!tdad_scene_has_room (tdad_board_get_scene (board), selection, shift));
  tdad_canvas_set_sketch (canvas, NULL);
  tdad_layout_shift (tdad_board_get_layout (board), selection, shift);
  tdad_canvas_reveal_cursor (canvas);
}

static gboolean
on_arrow (TdadCanvas *canvas, TdadPoint direction, GdkModifierType held)
{
  gboolean has_control = (held & GDK_CONTROL_MASK) != 0, has_shift = (held & GDK_SHIFT_MASK) != 0;

  if (has_control == has_shift)
    move_cursor (canvas, direction, has_shift);
  else if (has_shift)
    move_cards (canvas, direction);
  else
    tdad_canvas_pan (canvas, -direction.x * PAN_STEP, -direction.y * PAN_STEP);
  return GDK_EVENT_STOP;
}

static gboolean
on_key (TdadCanvas *canvas, guint key, guint code, GdkModifierType held)
{
  if (held & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  switch (key) {
  case GDK_KEY_Left:
    return on_arrow (canvas, (TdadPoint){ -1, 0 }, held);
  case GDK_KEY_Right:
    return on_arrow (canvas, (TdadPoint){ 1, 0 }, held);
  case GDK_KEY_Up:
    return on_arrow (canvas, (TdadPoint){ 0, -1 }, held);
  case GDK_KEY_Down:
    return on_arrow (canvas, (TdadPoint){ 0, 1 }, held);
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    return !(held & GDK_CONTROL_MASK)
           && gtk_widget_activate_action (GTK_WIDGET (canvas), "graph.open", NULL);
  case GDK_KEY_space:
    return gtk_widget_activate_action (GTK_WIDGET (canvas), "graph.toggle", NULL);
  case GDK_KEY_Escape:
    tdad_board_select (tdad_canvas_get_board (canvas), NULL);
    return GDK_EVENT_STOP;
  default:
    return GDK_EVENT_PROPAGATE;
  }
}

void
tdad_canvas_attach_keys (TdadCanvas *canvas)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), canvas);
  gtk_widget_add_controller (GTK_WIDGET (canvas), keys);
}
