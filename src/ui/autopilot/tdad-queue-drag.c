#include "ui/autopilot/tdad-queue-drag.h"
#include "ui/autopilot/tdad-queue-row.h"

typedef struct {
  GtkListBox *list;
  TdadLiveQueue *live_queue;
  TdadQueueRow *held;
  TdadQueueRow *target; /* whose place it would take */
} Drag;

static void
mark (TdadQueueRow **mark, TdadQueueRow *row, const char *style)
{
  if (*mark) {
    gtk_widget_remove_css_class (GTK_WIDGET (*mark), "held");
    gtk_widget_remove_css_class (GTK_WIDGET (*mark), "drop-above");
    gtk_widget_remove_css_class (GTK_WIDGET (*mark), "drop-below");
  }
  g_set_object (mark, row);
  if (row)
    gtk_widget_add_css_class (GTK_WIDGET (row), style);
}

static TdadQueueRow *
find_row (Drag *self, double y)
{
  int inside = CLAMP ((int)y, 0, gtk_widget_get_height (GTK_WIDGET (self->list)) - 1);

  return TDAD_QUEUE_ROW (gtk_list_box_get_row_at_y (self->list, inside));
}

static void
on_update (Drag *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (!self->held) {
    TdadQueueRow *row = find_row (self, y);

    if (!row || !tdad_queue_row_can_move (row)
        || !gtk_drag_check_threshold (GTK_WIDGET (self->list), 0, 0, 0, (int)dy))
      return;
    /* The gesture does not claim the sequence, because the list would then miss its next click. */
    mark (&self->held, row, "held");
  }

  TdadQueueRow *target = find_row (self, y + dy);
  if (target)
    mark (&self->target, target != self->held ? target : NULL,
          tdad_queue_row_get_place (target) < tdad_queue_row_get_place (self->held) ? "drop-above"
                                                                                    : "drop-below");
}

static void
let_go (Drag *self)
{
  mark (&self->held, NULL, NULL);
  mark (&self->target, NULL, NULL);
}

static void
on_end (Drag *self)
{
  if (self->target)
    tdad_live_queue_steer (self->live_queue,
                           &(TdadSteer){ TDAD_STEER_MOVE, tdad_queue_row_get_key (self->held),
                                         tdad_queue_row_get_key (self->target), 0, NULL });
  let_go (self);
}

static void
drag_free (gpointer data)
{
  Drag *self = data;

  let_go (self);
  g_object_unref (self->live_queue);
  g_free (self);
}

void
tdad_queue_drag_attach (GtkListBox *list, TdadLiveQueue *live_queue)
{
  GtkGesture *gesture = gtk_gesture_drag_new ();
  Drag *self = g_new0 (Drag, 1);

  self->list = list;
  self->live_queue = g_object_ref (live_queue);
  g_object_set_data_full (G_OBJECT (gesture), "tdad-drag", self, drag_free);
  g_signal_connect_swapped (gesture, "drag-update", G_CALLBACK (on_update), self);
  g_signal_connect_swapped (gesture, "cancel", G_CALLBACK (let_go), self);
  g_signal_connect_swapped (gesture, "drag-end", G_CALLBACK (on_end), self);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (gesture), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (list), GTK_EVENT_CONTROLLER (gesture));
}
