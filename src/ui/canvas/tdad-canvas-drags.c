#include "graph/tdad-lookup.h"
#include "graph/tdad-order.h"
#include "ui/canvas/tdad-canvas-input.h"
#include "ui/editing/tdad-editor-edits.h"
#include "ui/editing/tdad-move-dialog.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>
#include <math.h>

/* Past the edge of the view, a drag pans by at most this many pixels a frame. */
#define FASTEST_CREEP 24

typedef enum { WAITING, PANNING, SKETCHING, OVER } Phase;

/* It keeps no node, since a new status may arrive in the middle of a drag. */
typedef struct {
  TdadCanvas *canvas;
  TdadBoard *board; /* the canvas holds it */
  Phase phase;
  TdadPoint start, pointer; /* in the view */
  TdadSketch sketch;
  char *hint; /* the sketch borrows it */
  guint creep_tick;
} Drag;

/* The cursor's card, or the outermost frame around it that goes along. */
static const TdadNode *
find_dragged (Drag *self)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);
  const TdadNode *dragged = tdad_board_get_cursor (self->board);

  for (int i = tdad_scene_get_index (scene, dragged); i >= 0; i = scene->frames[i])
    if (g_hash_table_contains (tdad_board_get_selection (self->board), scene->nodes->pdata[i]))
      dragged = scene->nodes->pdata[i];
  return dragged;
}

/* The card that a connection would lead to, or the other folder that the cards would move to. */
static const TdadNode *
find_target (Drag *self)
{
  const TdadNode *dragged = find_dragged (self);

  if (!dragged || self->sketch.kind == TDAD_SKETCH_BAND)
    return NULL;
  if (self->sketch.kind == TDAD_SKETCH_MOVE)
    return tdad_board_is_ghost (self->board, dragged)
               ? NULL
               : tdad_scene_find_destination (tdad_board_get_scene (self->board),
                                              tdad_board_get_selection (self->board), dragged,
                                              self->sketch.end);

  const TdadNode *node = tdad_canvas_hit (self->canvas, self->pointer).node;
  return node && node != dragged && !tdad_board_is_ghost (self->board, node) ? node : NULL;
}

static gboolean
would_close_cycle (Drag *self, const TdadNode *target)
{
  const TdadNode *source = tdad_board_get_cursor (self->board);
  g_autoptr (GPtrArray) cycle = NULL;

  if (source && target && self->sketch.kind == TDAD_SKETCH_CONNECT)
    cycle = tdad_graph_find_cycle_with (tdad_board_get_status (self->board)->project->graph, source,
                                        target);
  return cycle != NULL;
}

static char *
dup_hint (Drag *self, const TdadNode *target)
{
  if (self->sketch.is_refused)
    return g_strdup (_("This connection would make a cycle"));
  if (!target || self->sketch.kind != TDAD_SKETCH_MOVE)
    return NULL;

  g_autofree char *title = tdad_wording_dup_title (target);
  return g_strdup_printf (_("Drop to move to “%s”"), title);
}

static void
update_sketch (Drag *self)
{
  TdadSketch *sketch = &self->sketch;
  TdadRect earlier = sketch->target;

  sketch->end = tdad_viewport_to_world (tdad_canvas_get_viewport (self->canvas), self->pointer);

  const TdadNode *target = find_target (self);
  const TdadRect *rect = tdad_scene_get_rect (tdad_board_get_scene (self->board), target);
  g_autofree char *earlier_hint = self->hint;

  sketch->target = rect ? *rect : (TdadRect){ 0 };
  if (!target || !tdad_rect_equals (earlier, sketch->target))
    sketch->is_refused = would_close_cycle (self, target);
  sketch->hint = self->hint = dup_hint (self, target);
  tdad_canvas_set_sketch (self->canvas, sketch);
}

static double
measure_creep (double at, double size)
{
  return CLAMP ((CLAMP (at, 0, size) - at) / 2, -FASTEST_CREEP, FASTEST_CREEP);
}

static gboolean
creep (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Drag *self = data;
  double dx = measure_creep (self->pointer.x, gtk_widget_get_width (widget));
  double dy = measure_creep (self->pointer.y, gtk_widget_get_height (widget));

  if (self->phase != SKETCHING || (dx == 0 && dy == 0)) {
    self->creep_tick = 0;
    return G_SOURCE_REMOVE;
  }
  tdad_canvas_pan (self->canvas, dx, dy);
  update_sketch (self);
  return G_SOURCE_CONTINUE;
}

static TdadSketchKind
choose_kind (TdadHit hit, GtkGesture *gesture)
{
  GdkModifierType held
      = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_PRIMARY)
    return TDAD_SKETCH_NONE;
  if (held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK))
    return TDAD_SKETCH_BAND;
  if (hit.node)
    return hit.is_handle ? TDAD_SKETCH_CONNECT : TDAD_SKETCH_MOVE;
  return TDAD_SKETCH_NONE;
}

static void
begin (Drag *self, GtkGesture *gesture)
{
  TdadHit hit = tdad_canvas_hit (self->canvas, self->start);
  TdadSketchKind kind = choose_kind (hit, gesture);
  gboolean grabs = kind == TDAD_SKETCH_NONE || kind == TDAD_SKETCH_MOVE;

  self->phase = kind == TDAD_SKETCH_NONE ? PANNING : SKETCHING;
  self->sketch = (TdadSketch){ .kind = kind, .start = hit.world };
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->canvas), grabs ? "grabbing" : "crosshair");
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  tdad_board_set_held (self->board, TRUE);
  if (kind == TDAD_SKETCH_MOVE
      && g_hash_table_contains (tdad_board_get_selection (self->board), hit.node))
    tdad_board_select_also (self->board, hit.node);
  else if (kind == TDAD_SKETCH_MOVE || kind == TDAD_SKETCH_CONNECT)
    tdad_board_select (self->board, hit.node);
}

static void
on_pressed (Drag *self, double x, double y)
{
  self->phase = WAITING;
  self->start = self->pointer = (TdadPoint){ x, y };
}

static void
on_moved (Drag *self, double dx, double dy, GtkGesture *gesture)
{
  GtkWidget *widget = GTK_WIDGET (self->canvas);
  TdadPoint earlier = self->pointer;

  if (self->phase == WAITING && gtk_drag_check_threshold (widget, 0, 0, dx, dy))
    begin (self, gesture);
  if (self->phase != PANNING && self->phase != SKETCHING)
    return;
  self->pointer = (TdadPoint){ self->start.x + dx, self->start.y + dy };
  if (self->phase == PANNING) {
    tdad_canvas_pan (self->canvas, self->pointer.x - earlier.x, self->pointer.y - earlier.y);
    return;
  }
  update_sketch (self);
  if (!self->creep_tick)
    self->creep_tick = gtk_widget_add_tick_callback (widget, creep, self, NULL);
}

/* Where the cards of @level will be, with @nodes among them as they were dropped. */
static TdadPlaces *
list_places_with (const TdadScene *scene, const TdadLevel *level, GPtrArray *nodes, TdadPoint shift)
{
  TdadPlaces *places = tdad_level_list_places (level);

  for (guint i = 0; i < nodes->len; i++) {
    const TdadRect *rect = tdad_scene_get_rect (scene, nodes->pdata[i]);
    TdadPoint place
        = tdad_scene_find_room (scene, level, (TdadPoint){ rect->x + shift.x, rect->y + shift.y });

    g_hash_table_insert (places, tdad_node_dup_target (nodes->pdata[i]),
                         g_memdup2 (&place, sizeof place));
  }
  return places;
}

static void
drop_into (Drag *self, const TdadNode *folder, TdadPoint shift)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);
  const TdadLevel *level = tdad_scene_get_level (scene, folder);
  g_autoptr (GPtrArray) own = tdad_board_list_selected (self->board, FALSE);
  g_autoptr (GHashTable) places = level ? list_places_with (scene, level, own, shift) : NULL;

  tdad_confirm_move (GTK_WIDGET (self->canvas), tdad_board_get_editor (self->board),
                     tdad_board_get_status (self->board), own, folder, places);
}

static void
drop_cards (Drag *self, const TdadNode *dragged, const TdadNode *folder)
{
  const TdadScene *scene = tdad_board_get_scene (self->board);
  TdadPoint shift
      = { self->sketch.end.x - self->sketch.start.x, self->sketch.end.y - self->sketch.start.y };

  if (folder) {
    drop_into (self, folder, shift);
    return;
  }

  g_autoptr (GPtrArray) nodes = tdad_board_list_selected (self->board, TRUE);
  TdadPoint origin = tdad_scene_get_level_around (scene, dragged)->origin;
  const TdadRect *rect = tdad_scene_get_rect (scene, dragged);
  TdadPoint from = { rect->x - origin.x, rect->y - origin.y };
  TdadPoint to = tdad_point_snap ((TdadPoint){ from.x + shift.x, from.y + shift.y });

  shift = tdad_scene_find_shift (scene, nodes, (TdadPoint){ to.x - from.x, to.y - from.y });
  if (shift.x != 0 || shift.y != 0)
    tdad_layout_shift (tdad_board_get_layout (self->board), nodes, shift);
}

/* A connection that is dropped on empty canvas creates a new feature. */
static void
drop_connection (Drag *self, const TdadNode *source, const TdadNode *target)
{
  TdadPoint end = self->sketch.end;

  if (target)
    tdad_editor_link (tdad_board_get_editor (self->board), source, target);
  else if (!tdad_canvas_hit (self->canvas, self->pointer).node)
    gtk_widget_activate_action (GTK_WIDGET (self->canvas), "graph.new-dependant-at", "(dd)", end.x,
                                end.y);
}

static void
drop (Drag *self)
{
  const TdadNode *cursor = tdad_board_get_cursor (self->board);

  if (self->sketch.kind == TDAD_SKETCH_BAND)
    tdad_board_select_area (self->board, tdad_rect_between (self->sketch.start, self->sketch.end));
  else if (cursor && self->sketch.kind == TDAD_SKETCH_MOVE)
    drop_cards (self, find_dragged (self), find_target (self));
  else if (cursor)
    drop_connection (self, cursor, find_target (self));
}

static void
finish (Drag *self, gboolean is_dropped)
{
  Phase phase = self->phase;

  self->phase = OVER;
  if (phase != PANNING && phase != SKETCHING)
    return;
  if (phase == SKETCHING)
    tdad_canvas_set_sketch (self->canvas, NULL);
  if (phase == SKETCHING && is_dropped)
    drop (self);
  gtk_widget_set_cursor (GTK_WIDGET (self->canvas), NULL);
  tdad_board_set_held (self->board, FALSE);
}

static void
on_released (Drag *self)
{
  finish (self, TRUE);
}

static void
on_cancelled (Drag *self)
{
  finish (self, FALSE);
}

/* During a drag, Escape cancels and every other key is ignored. */
static gboolean
on_key (Drag *self, guint key)
{
  gboolean is_sketching = self->phase == SKETCHING;

  if (is_sketching && key == GDK_KEY_Escape)
    finish (self, FALSE);
  return is_sketching;
}

static void
free_drag (gpointer data)
{
  g_free (((Drag *)data)->hint);
  g_free (data);
}

void
tdad_canvas_attach_drags (TdadCanvas *canvas)
{
  Drag *self = g_new0 (Drag, 1);
  GtkGesture *gesture = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  *self = (Drag){ .canvas = canvas, .board = tdad_canvas_get_board (canvas), .phase = OVER };
  g_object_set_data_full (G_OBJECT (canvas), "tdad-drag", self, free_drag);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (gesture), 0);
  g_signal_connect_swapped (gesture, "drag-begin", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (gesture, "drag-update", G_CALLBACK (on_moved), self);
  g_signal_connect_swapped (gesture, "drag-end", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (gesture, "cancel", G_CALLBACK (on_cancelled), self);
  gtk_widget_add_controller (GTK_WIDGET (canvas), GTK_EVENT_CONTROLLER (gesture));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (canvas), keys);
}
