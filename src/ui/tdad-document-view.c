#include "ui/tdad-document-view.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"

struct _TdadDocumentView {
  AdwBin parent_instance;
  GtkTextView *view;
  GtkLabel *path;
  GtkWidget *conflict;
  GtkLabel *problem;
  GtkWidget *buttons;
  TdadDocument *document;
};

G_DEFINE_FINAL_TYPE (TdadDocumentView, tdad_document_view, ADW_TYPE_BIN)

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_document_save (TDAD_DOCUMENT_VIEW (widget)->document);
}

static void
discard (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_document_discard (TDAD_DOCUMENT_VIEW (widget)->document);
}

static void
update (TdadDocumentView *self)
{
  gboolean is_in_conflict = tdad_document_is_in_conflict (self->document);
  gboolean can_save = tdad_document_is_modified (self->document) && !is_in_conflict;

  gtk_text_view_set_editable (self->view, tdad_document_is_loaded (self->document));
  gtk_widget_set_visible (self->conflict, is_in_conflict);
  tdad_look_show_text (self->problem, tdad_document_get_problem (self->document));
  gtk_widget_set_visible (self->buttons, can_save);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "document.save", can_save);
}

void
tdad_document_view_show (TdadDocumentView *self, TdadDocument *document, const char *name)
{
  g_autofree char *path = g_filename_display_name (tdad_document_get_path (document));

  if (self->document == document)
    return;
  if (self->document)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_set_object (&self->document, document);
  g_signal_connect_object (document, "state-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  gtk_text_view_set_buffer (self->view, GTK_TEXT_BUFFER (document));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
  gtk_label_set_text (self->path, path);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->path), path);
  update (self);
}

static void
tdad_document_view_dispose (GObject *object)
{
  g_clear_object (&TDAD_DOCUMENT_VIEW (object)->document);
  G_OBJECT_CLASS (tdad_document_view_parent_class)->dispose (object);
}

static void
tdad_document_view_class_init (TdadDocumentViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_document_view_dispose;
  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_install_action (widget_class, "document.save", NULL, save);
  gtk_widget_class_install_action (widget_class, "document.overwrite", NULL, save);
  gtk_widget_class_install_action (widget_class, "document.discard", NULL, discard);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "document.save",
                                       NULL);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("document-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadDocumentView, view);
  gtk_widget_class_bind_template_child (widget_class, TdadDocumentView, path);
  gtk_widget_class_bind_template_child (widget_class, TdadDocumentView, conflict);
  gtk_widget_class_bind_template_child (widget_class, TdadDocumentView, problem);
  gtk_widget_class_bind_template_child (widget_class, TdadDocumentView, buttons);
}

static void
tdad_document_view_init (TdadDocumentView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "document.save", FALSE);
}
