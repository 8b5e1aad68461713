#include "ui/preferences/tdad-template-editor.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-document-view.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"
#include <glib/gi18n.h>

struct _TdadTemplateEditor {
  AdwWindow parent_instance;
  TdadDocumentView *editor;
  TdadSourceView *preview;
  GtkLabel *problem;
  const TdadTemplate *template;
  gboolean is_rendering;
  gboolean is_outdated;
  TdadNavigator *navigator;
  TdadDocument *document;
};

G_DEFINE_FINAL_TYPE (TdadTemplateEditor, tdad_template_editor, ADW_TYPE_WINDOW)

static void update_preview (TdadTemplateEditor *self);

static gpointer
render (const TdadBackgroundCall *call, GError **error)
{
  return tdad_template_preview (call->constant, call->text, call->project, call->node, error);
}

/* The last good preview stays in view while a block is half typed. */
static void
on_rendered (gpointer owner, TdadBackgroundCall *call)
{
  TdadTemplateEditor *self = owner;

  self->is_rendering = FALSE;
  tdad_look_show_text (self->problem, call->error ? call->error->message : NULL);
  if (call->result)
    tdad_source_view_show (self->preview, "markdown", call->result);
  if (self->is_outdated)
    update_preview (self);
}

static void
update_preview (TdadTemplateEditor *self)
{
  g_autofree char *text = NULL;

  self->is_outdated = self->is_rendering;
  if (self->is_rendering)
    return;
  self->is_rendering = TRUE;
  text = tdad_document_dup_text (self->document);
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = render,
                                   .done = on_rendered,
                                   .free_result = g_free,
                                   .project = tdad_navigator_get_status (self->navigator)->project,
                                   .node = tdad_navigator_get_selected (self->navigator),
                                   .constant = self->template,
                                   .text = text });
}

static gpointer
remove_own_version (const TdadBackgroundCall *call, GError **error)
{
  tdad_template_reset (call->constant, call->project->root, error);
  return NULL;
}

static void
on_reset (gpointer owner, TdadBackgroundCall *call)
{
  TdadTemplateEditor *self = owner;

  if (call->error) {
    tdad_feedback_error (owner, _("The Template Was Not Reset"), call->error->message);
    return;
  }
  tdad_document_discard (self->document);
  tdad_document_reload (self->document);
}

static void
reset (GtkWidget *widget)
{
  TdadTemplateEditor *self = TDAD_TEMPLATE_EDITOR (widget);

  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = remove_own_version,
                                   .done = on_reset,
                                   .is_in_turn = TRUE,
                                   .project = tdad_navigator_get_status (self->navigator)->project,
                                   .constant = self->template });
}

static void
ask_to_reset (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_feedback_confirm (
      widget, _("Reset the Template?"),
      _("Your version goes to the trash, and what you have not saved is dropped."), _("_Reset"),
      reset);
}

static void
on_text_changed (TdadTemplateEditor *self)
{
  g_autofree char *text = tdad_document_dup_text (self->document);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "template.reset",
                                 !g_str_equal (text, tdad_template_get_built_in (self->template)));
  update_preview (self);
}

GtkWindow *
tdad_template_editor_new (GtkWindow *parent, const TdadTemplate *template, TdadNavigator *navigator,
                          TdadDocuments *documents)
{
  g_autofree char *title = g_strdup_printf (_("%s Template"), _ (template->title));
  g_autofree char *path = tdad_template_dup_path (template);
  TdadTemplateEditor *self
      = g_object_new (TDAD_TYPE_TEMPLATE_EDITOR, "transient-for", parent, "title", title, NULL);

  self->template = template;
  self->navigator = g_object_ref (navigator);
  self->document = tdad_documents_open (documents, path, tdad_templates_read);
  tdad_document_view_show (self->editor, self->document, _("Template"));
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_text_changed), self,
                           G_CONNECT_SWAPPED);
  on_text_changed (self);
  return GTK_WINDOW (self);
}

static void
tdad_template_editor_dispose (GObject *object)
{
  TdadTemplateEditor *self = TDAD_TEMPLATE_EDITOR (object);

  g_clear_object (&self->navigator);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (tdad_template_editor_parent_class)->dispose (object);
}

static void
tdad_template_editor_class_init (TdadTemplateEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_template_editor_dispose;
  g_type_ensure (TDAD_TYPE_DOCUMENT_VIEW);
  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_install_action (widget_class, "template.reset", NULL, ask_to_reset);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("template-editor"));
  gtk_widget_class_bind_template_child (widget_class, TdadTemplateEditor, editor);
  gtk_widget_class_bind_template_child (widget_class, TdadTemplateEditor, preview);
  gtk_widget_class_bind_template_child (widget_class, TdadTemplateEditor, problem);
}

static void
tdad_template_editor_init (TdadTemplateEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
