#include "ui/autopilot/tdad-queue-row.h"
#include "base/tdad-text.h"
#include "ui/model/tdad-queue-entry.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadQueueRow {
  GtkListBoxRow parent_instance;
  GtkWidget *handle;
  GtkImage *badge;
  GtkWidget *spinner;
  GtkLabel *title;
  GtkLabel *standing;
  GtkLabel *retries;
  GtkWidget *next_button;
  GtkWidget *remedy_button;
  TdadLiveQueue *live_queue;
  char *key;
  char *shown; /* all of it, to leave an unchanged row alone */
  guint place;
  gboolean can_move;
  TdadRemedy remedy;
};

G_DEFINE_FINAL_TYPE (TdadQueueRow, tdad_queue_row, GTK_TYPE_LIST_BOX_ROW)

const char *
tdad_queue_row_get_key (TdadQueueRow *self)
{
  return self->key;
}

guint
tdad_queue_row_get_place (TdadQueueRow *self)
{
  return self->place;
}

gboolean
tdad_queue_row_can_move (TdadQueueRow *self)
{
  return self->can_move;
}

/* The nearest queued item after @from in that direction, or NULL. */
static const TdadQueueItem *
find_queued (TdadQueueRow *self, int from, int direction)
{
  const TdadQueue *queue = tdad_live_queue_get (self->live_queue);

  for (int i = from + direction; queue && i >= 0 && i < (int)queue->items->len; i += direction)
    if (((TdadQueueItem *)queue->items->pdata[i])->status == TDAD_ITEM_PENDING)
      return queue->items->pdata[i];
  return NULL;
}

static void
move_to (TdadQueueRow *self, const TdadQueueItem *other)
{
  if (self->can_move && other)
    tdad_live_queue_steer (self->live_queue,
                           &(TdadSteer){ TDAD_STEER_MOVE, self->key, other->key, 0, NULL });
}

static void
move (GtkWidget *widget, const char *action, GVariant *direction)
{
  TdadQueueRow *self = TDAD_QUEUE_ROW (widget);

  move_to (self, find_queued (self, (int)self->place, g_variant_get_int32 (direction)));
}

static void
run_next (GtkWidget *widget, const char *action, GVariant *parameter)
{
  /* The button is about to go, and the focus must not. */
  gtk_widget_grab_focus (widget);
  move_to (TDAD_QUEUE_ROW (widget), find_queued (TDAD_QUEUE_ROW (widget), -1, 1));
}

static void
apply_remedy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadQueueRow *self = TDAD_QUEUE_ROW (widget);
  TdadSteerKind kind = self->remedy == TDAD_REMEDY_SKIP ? TDAD_STEER_SKIP : TDAD_STEER_ENQUEUE;

  tdad_live_queue_steer (self->live_queue, &(TdadSteer){ .kind = kind, .key = self->key });
}

static void
name (gpointer widget, const char *text)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

static void
show_remedy (TdadQueueRow *self, const char *title)
{
  const struct {
    const char *icon, *tooltip, *name;
  } remedies[] = {
    [TDAD_REMEDY_SKIP] = { "media-skip-forward-symbolic", _("Skip"), _("Skip {feature}") },
    [TDAD_REMEDY_UNSKIP] = { "edit-undo-symbolic", _("Queue Again"), _("Queue {feature} Again") },
    [TDAD_REMEDY_RETRY] = { "view-refresh-symbolic", _("Retry"), _("Retry {feature}") },
  };

  gtk_widget_set_visible (self->remedy_button, self->remedy != TDAD_REMEDY_NONE);
  if (self->remedy == TDAD_REMEDY_NONE)
    return;

  g_autofree char *text = tdad_text_fill (remedies[self->remedy].name, "feature", title, NULL);
  gtk_button_set_icon_name (GTK_BUTTON (self->remedy_button), remedies[self->remedy].icon);
  gtk_widget_set_tooltip_text (self->remedy_button, remedies[self->remedy].tooltip);
  name (self->remedy_button, text);
}

static void
show_entry (TdadQueueRow *self, const TdadQueueEntry *entry, guint n_fixes)
{
  g_autofree char *retries = g_strdup_printf (ngettext ("%u fix", "%u fixes", n_fixes), n_fixes);
  g_autofree char *row_name = g_strdup_printf ("%s: %s", entry->title, entry->standing);
  g_autofree char *next_name = g_strdup_printf (_("Run %s Next"), entry->title);

  self->can_move = entry->can_move;
  self->remedy = entry->remedy;
  gtk_widget_set_child_visible (self->handle, entry->can_move);
  tdad_look_show_condition (self->badge, entry->condition);
  gtk_widget_set_visible (GTK_WIDGET (self->badge), !entry->is_busy);
  gtk_widget_set_visible (self->spinner, entry->is_busy);
  tdad_look_set_text (self->title, entry->title);
  tdad_look_set_text (self->standing, entry->standing);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->standing), entry->standing);
  tdad_look_show_text (self->retries, n_fixes > 0 ? retries : NULL);
  tdad_look_set_class (GTK_WIDGET (self), "skipped", entry->remedy == TDAD_REMEDY_UNSKIP);
  name (self, row_name);
  name (self->next_button, next_name);
  show_remedy (self, entry->title);
}

void
tdad_queue_row_show (TdadQueueRow *self, guint place, const TdadStatus *status)
{
  const TdadQueueItem *item = tdad_live_queue_get (self->live_queue)->items->pdata[place];
  g_autoptr (TdadQueueEntry) entry = tdad_queue_entry_new (item, status);
  g_autofree char *before = g_steal_pointer (&self->shown);

  self->place = place;
  self->shown
      = g_strdup_printf ("%s\n%s\n%d %d %d %d %u", entry->title, entry->standing, item->status,
                         entry->condition, entry->remedy, entry->is_busy, item->retries);
  if (g_strcmp0 (before, self->shown) != 0)
    show_entry (self, entry, item->retries);
  gtk_widget_set_visible (self->next_button, self->can_move && find_queued (self, (int)place, -1));
}

TdadQueueRow *
tdad_queue_row_new (TdadLiveQueue *live_queue, const char *key)
{
  TdadQueueRow *self = g_object_new (TDAD_TYPE_QUEUE_ROW, NULL);

  self->live_queue = g_object_ref (live_queue);
  self->key = g_strdup (key);
  return self;
}

static void
tdad_queue_row_finalize (GObject *object)
{
  TdadQueueRow *self = TDAD_QUEUE_ROW (object);

  g_object_unref (self->live_queue);
  g_free (self->key);
  g_free (self->shown);
  G_OBJECT_CLASS (tdad_queue_row_parent_class)->finalize (object);
}

static void
tdad_queue_row_class_init (TdadQueueRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_queue_row_finalize;
  gtk_widget_class_install_action (widget_class, "row.move", "i", move);
  gtk_widget_class_install_action (widget_class, "row.run-next", NULL, run_next);
  gtk_widget_class_install_action (widget_class, "row.remedy", NULL, apply_remedy);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "row.move", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "row.move", "i",
                                       1);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("queue-row"));
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, handle);
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, title);
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, standing);
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, retries);
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, next_button);
  gtk_widget_class_bind_template_child (widget_class, TdadQueueRow, remedy_button);
}

static void
tdad_queue_row_init (TdadQueueRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
