#include "ui/review/tdad-inbox-row.h"
#include "status/report/tdad-report-wording.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadInboxEntry {
  GObject parent_instance;
  TdadInboxItem *item;
  guint n_in_section;
};

G_DEFINE_FINAL_TYPE (TdadInboxEntry, tdad_inbox_entry, G_TYPE_OBJECT)

static guint changed_signal;

void
tdad_inbox_entry_set (TdadInboxEntry *self, TdadInboxItem *item, guint n_in_section)
{
  G_GNUC_UNUSED g_autoptr (TdadInboxItem) before = self->item;

  self->item = tdad_inbox_item_ref (item);
  self->n_in_section = n_in_section;
  g_signal_emit (self, changed_signal, 0);
}

TdadInboxItem *
tdad_inbox_entry_get_item (TdadInboxEntry *self)
{
  return self->item;
}

static void
tdad_inbox_entry_finalize (GObject *object)
{
  g_clear_pointer (&TDAD_INBOX_ENTRY (object)->item, tdad_inbox_item_unref);
  G_OBJECT_CLASS (tdad_inbox_entry_parent_class)->finalize (object);
}

static void
tdad_inbox_entry_class_init (TdadInboxEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_inbox_entry_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_INBOX_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
tdad_inbox_entry_init (TdadInboxEntry *self)
{
}

struct _TdadInboxRow {
  GtkBox parent_instance;
  GtkWidget *heading;
  GtkLabel *section;
  GtkLabel *count;
  GtkWidget *seen_button;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *time;
  GtkLabel *summary;
  GtkLabel *cost;
  TdadInboxEntry *entry;
};

G_DEFINE_FINAL_TYPE (TdadInboxRow, tdad_inbox_row, GTK_TYPE_BOX)

char *
tdad_inbox_dup_short_time (gint64 time)
{
  g_autoptr (GDateTime) then = time > 0 ? g_date_time_new_from_unix_local (time) : NULL;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (!then)
    return g_strdup ("");
  if (g_date_time_get_year (then) == g_date_time_get_year (now)
      && g_date_time_get_day_of_year (then) == g_date_time_get_day_of_year (now))
    return g_date_time_format (then, "%R");
  /* Translators: a day and a month, as for g_date_time_format() */
  return g_date_time_format (then, _("%-e %b"));
}

/* A landing shows its feature's present condition, since a green may have gone stale. */
static void
show_badge (TdadInboxRow *self, const TdadInboxItem *item)
{
  tdad_look_show_condition (self->badge,
                            item->is_current ? item->condition : TDAD_CONDITION_PENDING);
  if (item->section == TDAD_SECTION_WORTH_A_LOOK) {
    gtk_image_set_from_icon_name (self->badge, "tdad-flag-symbolic");
    tdad_look_set_tone (GTK_WIDGET (self->badge),
                        item->flags[0] ? TDAD_TONE_AMBER : TDAD_TONE_GREY);
  }
}

static void
update (TdadInboxRow *self)
{
  const TdadInboxItem *item = self->entry->item;
  GtkWidget *list_item = gtk_widget_get_parent (GTK_WIDGET (self));
  g_autofree char *count = g_strdup_printf ("%u", self->entry->n_in_section);
  g_autofree char *time = tdad_inbox_dup_short_time (item->at);
  g_autofree char *cost = item->cost_usd > 0 ? tdad_wording_dup_cost (item->cost_usd) : NULL;
  g_autofree char *effort = tdad_wording_dup_effort (NULL, item->seconds, item->cost_usd);
  g_autofree char *name = g_strjoin (", ", item->title, tdad_section_get_label (item->section),
                                     *item->summary ? item->summary : NULL, NULL);

  gtk_widget_set_visible (self->heading, self->entry->n_in_section > 0);
  gtk_widget_set_visible (self->seen_button, item->section == TDAD_SECTION_LANDED);
  tdad_look_set_text (self->section, tdad_section_get_label (item->section));
  tdad_look_set_text (self->count, count);
  tdad_look_set_text (self->title, item->title);
  tdad_look_set_text (self->time, time);
  tdad_look_show_text (self->summary, *item->summary ? item->summary : effort);
  tdad_look_show_text (self->cost, *item->summary ? cost : NULL);
  tdad_look_set_class (gtk_widget_get_last_child (GTK_WIDGET (self)), "unread",
                       item->section <= TDAD_SECTION_WORTH_A_LOOK);
  show_badge (self, item);
  if (list_item)
    gtk_accessible_update_property (GTK_ACCESSIBLE (list_item), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, effort, -1);
}

void
tdad_inbox_row_set_entry (TdadInboxRow *self, TdadInboxEntry *entry)
{
  if (self->entry)
    g_signal_handlers_disconnect_by_data (self->entry, self);
  g_set_object (&self->entry, entry);
  if (!entry)
    return;
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (update), self);
  update (self);
}

TdadInboxEntry *
tdad_inbox_row_get_entry (TdadInboxRow *self)
{
  return self->entry;
}

static void
tdad_inbox_row_dispose (GObject *object)
{
  tdad_inbox_row_set_entry (TDAD_INBOX_ROW (object), NULL);
  G_OBJECT_CLASS (tdad_inbox_row_parent_class)->dispose (object);
}

static void
tdad_inbox_row_class_init (TdadInboxRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_inbox_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("inbox-row"));
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, heading);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, section);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, count);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, seen_button);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, title);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, time);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, summary);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxRow, cost);
}

static void
tdad_inbox_row_init (TdadInboxRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
