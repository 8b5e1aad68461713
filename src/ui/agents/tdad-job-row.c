#include "ui/agents/tdad-job-row.h"
#include "ui/agents/tdad-job-item.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define TDAD_TYPE_JOB_ROW (tdad_job_row_get_type ())
G_DECLARE_FINAL_TYPE (TdadJobRow, tdad_job_row, TDAD, JOB_ROW, GtkBox)

struct _TdadJobRow {
  GtkBox parent_instance;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *standing;
  GtkLabel *effort;
  GtkLabel *action;
  GtkLabel *files;
};

G_DEFINE_FINAL_TYPE (TdadJobRow, tdad_job_row, GTK_TYPE_BOX)

static void
show_item (TdadJobRow *self, TdadJobItem *item)
{
  gboolean is_job = item->kind == TDAD_ROW_OF_JOB;
  gboolean is_running = is_job && item->stage == TDAD_JOB_STAGE_RUNNING;
  g_autofree char *files = is_running ? tdad_job_item_dup_files (item) : NULL;
  g_autofree char *name = g_strjoin (": ", item->title, item->standing, NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->badge), is_job);
  if (is_job)
    tdad_look_show_condition (self->badge, item->condition);
  tdad_look_set_class (GTK_WIDGET (self), "section", item->kind == TDAD_ROW_OF_HEADING);
  tdad_look_set_class (GTK_WIDGET (self), "running", is_running || item->kind == TDAD_ROW_OF_RUN);
  tdad_look_set_text (self->title, item->title);
  tdad_look_show_text (self->standing, item->standing);
  tdad_look_show_text (self->effort, item->effort);
  /* Its lines are there from the start, so that the rows below do not move under the pointer. */
  tdad_look_show_text (self->action, item->action && *item->action ? item->action
                                     : is_running                  ? " "
                                                                   : NULL);
  tdad_look_show_text (self->files, files ? files : is_running ? _("No files changed yet") : NULL);

  /* GTK 4.8 has no other way to name a list's row. */
  GtkWidget *row = gtk_widget_get_parent (GTK_WIDGET (self));
  if (row && g_strcmp0 (name, g_object_get_data (G_OBJECT (row), "tdad-name")) != 0) {
    gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    g_object_set_data_full (G_OBJECT (row), "tdad-name", g_steal_pointer (&name), g_free);
  }
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *slot)
{
  gtk_list_item_set_child (slot, g_object_new (TDAD_TYPE_JOB_ROW, NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *slot)
{
  TdadJobRow *self = TDAD_JOB_ROW (gtk_list_item_get_child (slot));
  TdadJobItem *item = gtk_list_item_get_item (slot);

  gtk_list_item_set_selectable (slot, item->kind != TDAD_ROW_OF_HEADING);
  gtk_list_item_set_activatable (slot, item->kind != TDAD_ROW_OF_HEADING);
  g_signal_connect_object (item, "changed", G_CALLBACK (show_item), self, G_CONNECT_SWAPPED);
  show_item (self, item);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *slot)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (slot),
                                        gtk_list_item_get_child (slot));
}

GtkListItemFactory *
tdad_job_row_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  return factory;
}

static void
tdad_job_row_class_init (TdadJobRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("job-row"));
  gtk_widget_class_bind_template_child (widget_class, TdadJobRow, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadJobRow, title);
  gtk_widget_class_bind_template_child (widget_class, TdadJobRow, standing);
  gtk_widget_class_bind_template_child (widget_class, TdadJobRow, effort);
  gtk_widget_class_bind_template_child (widget_class, TdadJobRow, action);
  gtk_widget_class_bind_template_child (widget_class, TdadJobRow, files);
}

static void
tdad_job_row_init (TdadJobRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
