#include "ui/inspector/tdad-files-page.h"
#include "ui/tdad-document-view.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"
#include <glib/gi18n.h>

struct _TdadFilesPage {
  AdwBin parent_instance;
  GtkWidget *switcher;
  GtkToggleButton *action_button;
  GtkLabel *notice;
  GtkStack *stack;
  TdadDocumentView *editor;
  TdadSourceView *draft;
  TdadFeatureFile role;
  TdadSubject *subject;
  TdadDocuments *documents;
  TdadDocument *document;
};

G_DEFINE_FINAL_TYPE (TdadFilesPage, tdad_files_page, ADW_TYPE_BIN)

static const char *
find_notice (TdadFilesPage *self, const TdadRecord *record)
{
  const TdadNodeStatus *status = tdad_subject_get_node_status (self->subject);

  if (self->role == TDAD_FILE_SPEC) {
    if (record && record->draft_spec)
      return _(
          "Auto-Pilot’s draft. You can edit it here once it has landed, or if you take it over.");
    return status->has_spec ? NULL
                            : _("No scenarios yet. Write them here, or have an agent write them "
                                "with the BDD step.");
  }
  if (record && record->has_draft_tests)
    return _("Auto-Pilot’s tests have not landed yet. They are under Changes.");
  return status->has_tests ? NULL
                           : _("No tests yet. Write them here, or have an agent write them with "
                               "the Tests step.");
}

static void
update (TdadFilesPage *self, gboolean is_other)
{
  const char *names[TDAD_N_FEATURE_FILES] = { _("Spec file"), _("Test file"), _("Action file") };
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  const TdadRecord *record = explanation ? explanation->record : NULL;
  const char *path = tdad_subject_get_file (self->subject, self->role);
  g_autoptr (TdadDocument) document
      = path ? tdad_documents_open (self->documents, path, NULL) : NULL;
  gboolean shows_draft = document && self->role == TDAD_FILE_SPEC && record && record->draft_spec
                         && !tdad_document_is_modified (document);

  g_set_object (&self->document, document);
  if (!document)
    return;
  tdad_document_view_show (self->editor, document, names[self->role]);
  if (shows_draft)
    tdad_source_view_show (self->draft, "gherkin", record->draft_spec);
  gtk_stack_set_visible_child_name (self->stack, shows_draft ? "draft" : "editor");
  tdad_look_show_text (self->notice, find_notice (self, record));
}

static void
on_switched (TdadFilesPage *self)
{
  self->role
      = gtk_toggle_button_get_active (self->action_button) ? TDAD_FILE_ACTION : TDAD_FILE_TEST;
  update (self, FALSE);
  gtk_widget_activate_action (GTK_WIDGET (self), "inspector.count-unsaved", NULL);
}

TdadDocument *
tdad_files_page_get_document (TdadFilesPage *self)
{
  return self->document;
}

GtkWidget *
tdad_files_page_new (TdadSubject *subject, TdadDocuments *documents, TdadFeatureFile role)
{
  TdadFilesPage *self = g_object_new (TDAD_TYPE_FILES_PAGE, NULL);

  self->subject = g_object_ref (subject);
  self->documents = g_object_ref (documents);
  self->role = role;
  gtk_widget_set_visible (self->switcher, role != TDAD_FILE_SPEC);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
  return GTK_WIDGET (self);
}

static void
tdad_files_page_dispose (GObject *object)
{
  TdadFilesPage *self = TDAD_FILES_PAGE (object);

  g_clear_object (&self->subject);
  g_clear_object (&self->documents);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (tdad_files_page_parent_class)->dispose (object);
}

static void
tdad_files_page_class_init (TdadFilesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_files_page_dispose;
  g_type_ensure (TDAD_TYPE_DOCUMENT_VIEW);
  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("files-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadFilesPage, switcher);
  gtk_widget_class_bind_template_child (widget_class, TdadFilesPage, action_button);
  gtk_widget_class_bind_template_child (widget_class, TdadFilesPage, notice);
  gtk_widget_class_bind_template_child (widget_class, TdadFilesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadFilesPage, editor);
  gtk_widget_class_bind_template_child (widget_class, TdadFilesPage, draft);
  gtk_widget_class_bind_template_callback (widget_class, on_switched);
}

static void
tdad_files_page_init (TdadFilesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
