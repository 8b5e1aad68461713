#include "ui/diff/tdad-diff-input.h"
#include "ui/diff/tdad-code-row.h"
#include <glib/gi18n.h>

/* While a selection is dragged past an edge: pixels a frame, for each pixel beyond it. */
#define EDGE_SPEED 0.4

typedef struct {
  TdadDiffLines *lines;
  TdadRowScroller *scroller;
  gboolean is_selecting;
  gboolean is_commenting; /* the drag began in the gutter */
  double x;
  double y;
  guint tick;
} Input;

typedef struct {
  TdadDiffPlace place;
  TdadDiffSide side;
  TdadCodeRow *code; /* NULL for any other row */
  gboolean is_in_gutter;
} Hit;

static GtkWidget *
get_widget (Input *self)
{
  return GTK_WIDGET (self->scroller);
}

static TdadDiffSide
get_side (Input *self, double x)
{
  return x < gtk_widget_get_width (get_widget (self)) / 2.0 ? TDAD_DIFF_OLD : TDAD_DIFF_NEW;
}

static gboolean
pick (Input *self, double x, double y, TdadDiffSide side, Hit *hit)
{
  int row = tdad_row_scroller_pick (self->scroller, y);
  GtkWidget *widget = row < 0 ? NULL : tdad_row_scroller_get_widget (self->scroller, row);

  *hit = (Hit){ .place.row = row, .side = side };
  if (widget && TDAD_IS_CODE_ROW (widget)
      && gtk_widget_translate_coordinates (get_widget (self), widget, x, y, &x, &y)) {
    gboolean is_below = y >= gtk_widget_get_height (widget);

    hit->code = TDAD_CODE_ROW (widget);
    hit->place.offset = tdad_code_row_find_offset (hit->code, side, is_below ? G_MAXINT16 : x, y);
    hit->is_in_gutter = !is_below && tdad_code_row_is_in_gutter (hit->code, x);
  }
  return widget != NULL;
}

static void
extend_to_pointer (Input *self)
{
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  double y = CLAMP (self->y, -1, gtk_widget_get_height (get_widget (self)));
  Hit hit;

  if (!pick (self, self->x, y, selection.side, &hit))
    return;
  selection.cursor = hit.place;
  tdad_diff_lines_select (self->lines, selection);
}

static double
get_overshoot (Input *self)
{
  return self->y - CLAMP (self->y, 0, gtk_widget_get_height (get_widget (self)));
}

static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Input *self = data;
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget));

  if (!self->is_selecting || get_overshoot (self) == 0) {
    self->tick = 0;
    return G_SOURCE_REMOVE;
  }
  extend_to_pointer (self);
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment)
                                            + get_overshoot (self) * EDGE_SPEED);
  return G_SOURCE_CONTINUE;
}

static gboolean
is_in_editor (Input *self, double x, double y)
{
  GtkWidget *editor = tdad_diff_lines_get_editor (self->lines);
  GtkWidget *target = gtk_widget_pick (get_widget (self), x, y, GTK_PICK_DEFAULT);

  return editor && target && (target == editor || gtk_widget_is_ancestor (target, editor));
}

static gboolean
is_on_button (Input *self, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (get_widget (self), x, y, GTK_PICK_DEFAULT);

  return target && gtk_widget_get_ancestor (target, GTK_TYPE_BUTTON);
}

static void
on_pressed (Input *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  TdadDiffRows *rows = tdad_diff_lines_get_rows (self->lines);
  gboolean extends = gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK;
  Hit hit;

  if (is_in_editor (self, x, y) || is_on_button (self, x, y))
    return;
  gtk_widget_grab_focus (get_widget (self));
  if (!pick (self, x, y, extends ? selection.side : get_side (self, x), &hit))
    return;
  if (extends)
    selection.cursor = hit.place;
  else if (n_presses == 2 && !hit.is_in_gutter)
    selection = tdad_diff_selection_of_word (rows, hit.place, hit.side);
  else
    selection = (TdadDiffSelection){ hit.place, hit.place, hit.side, n_presses > 2 };
  selection.is_by_line |= hit.is_in_gutter;
  /* A unified row has no sides. If the selection extends into split rows, it takes their new side.
   */
  if (!extends && !tdad_diff_rows_get (rows, hit.place.row)->is_split)
    selection.side = TDAD_DIFF_NEW;
  self->is_selecting = hit.code && (n_presses != 2 || hit.is_in_gutter);
  self->is_commenting = hit.is_in_gutter;
  tdad_diff_lines_select (self->lines, selection);
  if (n_presses == 2 && !hit.code
      && tdad_diff_rows_get (rows, hit.place.row)->kind == TDAD_ROW_HEADING)
    gtk_widget_activate_action (get_widget (self), "lines.fold", "u", hit.place.row);
}

static void
on_dragged (Input *self, double dx, double dy, GtkGestureDrag *gesture)
{
  /* A finger scrolls. */
  if (!self->is_selecting || gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture)))
    return;
  gtk_gesture_drag_get_start_point (gesture, &self->x, &self->y);
  self->x += dx;
  self->y += dy;
  extend_to_pointer (self);
  if (!self->tick && get_overshoot (self) != 0)
    self->tick = gtk_widget_add_tick_callback (get_widget (self), scroll_at_edge, self, NULL);
}

static void
on_drag_ended (Input *self, double dx, double dy, GtkGesture *gesture)
{
  GdkEventSequence *finger = gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture));
  gboolean comments
      = self->is_selecting && self->is_commenting
        && (!finger || !gtk_drag_check_threshold (get_widget (self), 0, 0, (int)dx, (int)dy));

  self->is_selecting = FALSE;
  if (comments)
    gtk_widget_activate_action (get_widget (self), "lines.comment", NULL);
}

static void
on_motion (Input *self, double x, double y)
{
  Hit hit;
  gboolean is_on_code = pick (self, x, y, get_side (self, x), &hit) && hit.code;

  tdad_diff_lines_hover (self->lines, is_on_code ? (int)hit.place.row : -1, hit.side);
  gtk_widget_set_cursor_from_name (get_widget (self),
                                   !is_on_code                                     ? NULL
                                   : !hit.is_in_gutter                             ? "text"
                                   : tdad_diff_lines_get_can_comment (self->lines) ? "pointer"
                                                                                   : NULL);
}

static void
on_leave (Input *self)
{
  tdad_diff_lines_hover (self->lines, -1, TDAD_DIFF_NEW);
}

static void
remove_menu (gpointer menu)
{
  if (gtk_widget_get_parent (menu))
    gtk_widget_unparent (menu);
  g_object_unref (menu);
}

/* GTK activates the chosen item after the menu has closed, so the menu is removed later. */
static void
on_menu_closed (GtkWidget *menu)
{
  g_idle_add_once (remove_menu, g_object_ref (menu));
}

static void
show_menu (Input *self, double x, double y)
{
  g_autoptr (GMenu) items = g_menu_new ();

  if (tdad_diff_lines_get_can_comment (self->lines))
    g_menu_append (items, _("Co_mment"), "lines.comment");
  g_menu_append (items, _("_Copy"), "lines.copy");
  g_menu_append (items, _("_Open in Editor"), "lines.open-here");

  GtkWidget *menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (items));
  gtk_widget_set_parent (menu, GTK_WIDGET (self->lines));
  gtk_widget_set_halign (menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (menu), &(GdkRectangle){ (int)x, (int)y, 1, 1 });
  g_signal_connect (menu, "closed", G_CALLBACK (on_menu_closed), NULL);
  g_signal_connect_object (self->lines, "unrealize", G_CALLBACK (gtk_widget_unparent), menu,
                           G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (menu));
}

static void
on_menu_pressed (Input *self, int n_presses, double x, double y)
{
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  TdadDiffPlace from;
  TdadDiffPlace to;
  Hit hit;

  if (is_in_editor (self, x, y) || !pick (self, x, y, get_side (self, x), &hit))
    return;
  gtk_widget_grab_focus (get_widget (self));
  if (!tdad_diff_selection_get_bounds (&selection, &from, &to) || hit.place.row < from.row
      || hit.place.row > to.row)
    tdad_diff_lines_select (self->lines, tdad_diff_selection_at (hit.place.row, hit.side));
  show_menu (self, x, y);
}

static void
show_menu_at_cursor (Input *self, guint row)
{
  GtkWidget *widget = tdad_row_scroller_get_widget (self->scroller, row);
  double x = 0;
  double y = 0;

  if (widget)
    gtk_widget_translate_coordinates (widget, get_widget (self),
                                      gtk_widget_get_width (widget) / 4.0,
                                      gtk_widget_get_height (widget), &x, &y);
  show_menu (self, x, y);
}

static void
move_cursor (Input *self, int from, int to, gboolean extends, TdadReveal how)
{
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  int n_rows = (int)tdad_diff_rows_count (tdad_diff_lines_get_rows (self->lines));
  guint row = CLAMP (to, 0, n_rows - 1);

  if (!extends) {
    tdad_diff_lines_go_to_row (self->lines, row, how);
    return;
  }
  if (from != (int)selection.cursor.row)
    selection.anchor.row = from;
  else
    selection.side
        = tdad_diff_selection_get_side (&selection, tdad_diff_lines_get_rows (self->lines));
  selection.cursor.row = row;
  selection.is_by_line = TRUE;
  tdad_diff_lines_select (self->lines, selection);
  tdad_row_scroller_reveal (self->scroller, row, how);
}

/* The last row in view becomes the first, or the first the last. */
static void
turn_page (Input *self, int row, gboolean is_down, gboolean extends)
{
  int top = (int)tdad_row_scroller_get_top (self->scroller, NULL);
  int bottom = tdad_row_scroller_pick (self->scroller, gtk_widget_get_height (get_widget (self)));

  move_cursor (self, row, is_down ? MAX (bottom, row + 1) : top - MAX (bottom - top - 4, 1),
               extends, TDAD_REVEAL_TOP);
}

static gboolean
on_key (Input *self, guint key, guint code, GdkModifierType state)
{
  int row = tdad_diff_lines_get_current_row (self->lines);
  gboolean has_shift = (state & GDK_SHIFT_MASK) != 0;

  if (row < 0 || !gtk_widget_is_focus (get_widget (self)) || (state & GDK_ALT_MASK))
    return FALSE;
  switch (key) {
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    move_cursor (self, row, row + (key == GDK_KEY_Up ? -1 : 1), has_shift, TDAD_REVEAL_NEAR);
    return TRUE;
  case GDK_KEY_Home:
  case GDK_KEY_End:
    move_cursor (self, row, key == GDK_KEY_Home ? 0 : G_MAXINT, has_shift, TDAD_REVEAL_NEAR);
    return TRUE;
  case GDK_KEY_Page_Up:
  case GDK_KEY_Page_Down:
    turn_page (self, row, key == GDK_KEY_Page_Down, has_shift);
    return TRUE;
  case GDK_KEY_space:
    turn_page (self, row, !has_shift, FALSE);
    return TRUE;
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    tdad_diff_lines_select (
        self->lines,
        tdad_diff_selection_at (row, key == GDK_KEY_Left ? TDAD_DIFF_OLD : TDAD_DIFF_NEW));
    return TRUE;
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    return !(state & GDK_CONTROL_MASK)
           && gtk_widget_activate_action (get_widget (self), "lines.activate", NULL);
  case GDK_KEY_Delete:
    return gtk_widget_activate_action (get_widget (self), "lines.delete-here", NULL);
  default:
    if (key != GDK_KEY_Menu && (key != GDK_KEY_F10 || !has_shift))
      return FALSE;
    show_menu_at_cursor (self, row);
    return TRUE;
  }
}

static GtkEventController *
listen (Input *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (get_widget (self), controller);
  return controller;
}

void
tdad_diff_input_install (TdadDiffLines *lines)
{
  Input *self = g_new0 (Input, 1);

  self->lines = lines;
  self->scroller = tdad_diff_lines_get_scroller (lines);
  g_object_set_data_full (G_OBJECT (lines), "input", self, g_free);

  listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  listen (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  gtk_gesture_single_set_button (
      GTK_GESTURE_SINGLE (
          listen (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_menu_pressed))),
      GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (
      listen (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_dragged)), "drag-end",
      G_CALLBACK (on_drag_ended), self);
  g_signal_connect_swapped (
      listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion)), "leave",
      G_CALLBACK (on_leave), self);
}
