#include "ui/autopilot/tdad-queue-popover.h"
#include "ui/autopilot/tdad-queue-drag.h"
#include "ui/autopilot/tdad-queue-row.h"
#include "ui/model/tdad-queue-entry.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define MOST_ROWS 200

struct _TdadQueuePopover {
  GtkPopover parent_instance;
  GtkLabel *heading;
  GtkLabel *tally;
  GtkLabel *full_run;
  GtkLabel *problem;
  GtkWidget *controls;
  GtkListBox *list;
  GtkLabel *left_out;
  GtkSpinButton *jobs;
  GtkSpinButton *max_fixes;
  GtkButton *others;
  TdadNavigator *navigator;
  TdadLiveQueue *live_queue;
  GHashTable *rows; /* key → TdadQueueRow */
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (TdadQueuePopover, tdad_queue_popover, GTK_TYPE_POPOVER)

/* A long queue leaves out what is finished first, and then its far end. */
static GHashTable *
place_rows (TdadQueuePopover *self, const TdadQueue *queue)
{
  GHashTable *placed = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_items = queue ? queue->items->len : 0;
  guint excess = n_items > MOST_ROWS ? n_items - MOST_ROWS : 0;

  for (guint i = 0; i < n_items && g_hash_table_size (placed) < MOST_ROWS; i++) {
    const TdadQueueItem *item = queue->items->pdata[i];
    TdadQueueRow *row = NULL;

    if (excess > 0 && item->status == TDAD_ITEM_PASSED) {
      excess--;
    } else if (!g_hash_table_contains (placed, item->key)) {
      if (!g_hash_table_steal_extended (self->rows, item->key, NULL, (gpointer *)&row))
        row = tdad_queue_row_new (self->live_queue, item->key);
      tdad_queue_row_show (row, i, tdad_navigator_get_status (self->navigator));
      if (!gtk_widget_get_parent (GTK_WIDGET (row)))
        gtk_list_box_append (self->list, GTK_WIDGET (row));
      g_hash_table_insert (placed, (gpointer)tdad_queue_row_get_key (row), row);
    }
  }
  return placed;
}

static void
remove_row (gpointer key, gpointer row, gpointer list)
{
  gtk_list_box_remove (list, row);
}

static void
show_rows (TdadQueuePopover *self, const TdadQueue *queue)
{
  GHashTable *placed = place_rows (self, queue);
  guint n_left = queue ? queue->items->len - g_hash_table_size (placed) : 0;
  g_autofree char *left_out = g_strdup_printf (
      ngettext ("%u more is in %s", "%u more are in %s", n_left), n_left, TDAD_QUEUE_FILE);

  g_hash_table_foreach (self->rows, remove_row, self->list);
  g_hash_table_unref (self->rows);
  self->rows = placed;
  gtk_list_box_invalidate_sort (self->list);
  tdad_look_show_text (self->left_out, n_left > 0 ? left_out : NULL);
}

/* Setting the same number would undo what the user is typing. */
static void
show_number (GtkSpinButton *button, guint number)
{
  if (gtk_spin_button_get_value_as_int (button) != (int)number)
    gtk_spin_button_set_value (button, number);
}

static void
show_queue (TdadQueuePopover *self)
{
  const TdadQueue *queue = tdad_live_queue_get (self->live_queue);
  const char *problem = queue ? queue->problem : NULL;
  const TdadStatus *status = tdad_navigator_get_status (self->navigator);
  g_autofree char *tally = queue ? tdad_queue_dup_tally (queue, status) : NULL;
  guint n_others = queue ? tdad_queue_count_other_questions (queue, status) : 0;
  g_autofree char *others
      = g_strdup_printf (ngettext ("%u feature outside this run needs you",
                                   "%u features outside this run need you", n_others),
                         n_others);
  g_autofree char *full_run = queue ? tdad_queue_dup_full_run (queue) : NULL;

  tdad_look_set_text (self->heading, queue && queue->state == TDAD_QUEUE_PAUSED
                                         ? _("Paused: No Further Feature Starts")
                                         : _("Queue"));
  tdad_look_set_text (self->tally, tally ? tally : _("Getting ready…"));
  tdad_look_show_text (self->full_run, full_run);
  tdad_look_show_text (self->problem, problem);
  gtk_button_set_label (self->others, others);
  gtk_widget_set_visible (GTK_WIDGET (self->others), n_others > 0);
  gtk_widget_set_visible (self->controls, queue != NULL);
  gtk_widget_set_sensitive (self->controls, !problem);
  show_rows (self, queue);
  self->is_showing = TRUE;
  if (queue) {
    show_number (self->jobs, queue->jobs);
    show_number (self->max_fixes, queue->max_fixes);
  }
  self->is_showing = FALSE;
}

static void
update (TdadQueuePopover *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    show_queue (self);
}

static void
on_spun (TdadQueuePopover *self, GtkSpinButton *button)
{
  TdadSteer steer = { .kind = button == self->jobs ? TDAD_STEER_JOBS : TDAD_STEER_MAX_FIXES,
                      .number = gtk_spin_button_get_value_as_int (button) };

  if (!self->is_showing)
    tdad_live_queue_steer (self->live_queue, &steer);
}

static void
on_row_activated (TdadQueuePopover *self, TdadQueueRow *row)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_activate_action (GTK_WIDGET (self), "project.show-feature", "s",
                              tdad_queue_row_get_key (row));
}

static int
compare_places (GtkListBoxRow *a, GtkListBoxRow *b, gpointer unused)
{
  return (int)tdad_queue_row_get_place (TDAD_QUEUE_ROW (a))
         - (int)tdad_queue_row_get_place (TDAD_QUEUE_ROW (b));
}

GtkWidget *
tdad_queue_popover_new (TdadNavigator *navigator, TdadLiveQueue *live_queue)
{
  TdadQueuePopover *self = g_object_new (TDAD_TYPE_QUEUE_POPOVER, NULL);

  self->navigator = g_object_ref (navigator);
  self->live_queue = g_object_ref (live_queue);
  tdad_queue_drag_attach (self->list, live_queue);
  g_signal_connect_object (live_queue, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
tdad_queue_popover_show (GtkWidget *widget)
{
  show_queue (TDAD_QUEUE_POPOVER (widget));
  GTK_WIDGET_CLASS (tdad_queue_popover_parent_class)->show (widget);
}

static void
tdad_queue_popover_finalize (GObject *object)
{
  TdadQueuePopover *self = TDAD_QUEUE_POPOVER (object);

  g_object_unref (self->navigator);
  g_object_unref (self->live_queue);
  g_hash_table_unref (self->rows);
  G_OBJECT_CLASS (tdad_queue_popover_parent_class)->finalize (object);
}

static void
tdad_queue_popover_class_init (TdadQueuePopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_queue_popover_finalize;
  widget_class->show = tdad_queue_popover_show;
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("queue-popover"));
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, heading);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, tally);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, full_run);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, problem);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, controls);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, list);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, left_out);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, jobs);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, max_fixes);
  gtk_widget_class_bind_template_child (widget_class, TdadQueuePopover, others);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_spun);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tdad_queue_popover_init (TdadQueuePopover *self)
{
  self->rows = g_hash_table_new (g_str_hash, g_str_equal);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_sort_func (self->list, compare_places, NULL, NULL);
}
