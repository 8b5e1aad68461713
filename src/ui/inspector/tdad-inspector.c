#include "ui/inspector/tdad-inspector.h"
#include "job/tdad-question.h"
#include "ui/inspector/tdad-changes-page.h"
#include "ui/inspector/tdad-files-page.h"
#include "ui/inspector/tdad-overview-page.h"
#include "ui/inspector/tdad-question-card.h"
#include "ui/inspector/tdad-results-page.h"
#include "ui/inspector/tdad-story-page.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadInspector {
  AdwBin parent_instance;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *story_button;
  GtkWidget *menu_button;
  TdadQuestionCard *question;
  GtkWidget *switcher;
  GtkStack *stack;
  GtkWidget *unsaved_bar;
  GtkLabel *unsaved_label;
  const char *chosen_page;
  gboolean is_turning;
  TdadSubject *subject;
  TdadEditor *editor;
  TdadDocuments *documents;
};

G_DEFINE_FINAL_TYPE (TdadInspector, tdad_inspector, ADW_TYPE_BIN)

static GtkWidget *
make_page (TdadInspector *self, const char *name)
{
  if (g_str_equal (name, "spec"))
    return tdad_files_page_new (self->subject, self->documents, TDAD_FILE_SPEC);
  if (g_str_equal (name, "tests"))
    return tdad_files_page_new (self->subject, self->documents, TDAD_FILE_TEST);
  if (g_str_equal (name, "results"))
    return tdad_results_page_new (self->subject);
  if (g_str_equal (name, "changes"))
    return tdad_changes_page_new (self->subject);
  if (g_str_equal (name, "story"))
    return tdad_story_page_new (self->subject);
  return tdad_overview_page_new (self->subject, self->editor);
}

/* The document in view has a Save button of its own. */
static void
show_unsaved (TdadInspector *self)
{
  GtkWidget *page = adw_bin_get_child (ADW_BIN (gtk_stack_get_visible_child (self->stack)));
  TdadDocument *in_view
      = TDAD_IS_FILES_PAGE (page) ? tdad_files_page_get_document (TDAD_FILES_PAGE (page)) : NULL;
  guint n_in_view = in_view && tdad_document_is_modified (in_view);
  g_autofree char *names = tdad_documents_dup_unsaved_names (self->documents);
  g_autofree char *text = g_strdup_printf (_("Not saved: %s"), names);

  gtk_widget_set_visible (self->unsaved_bar,
                          tdad_documents_get_unsaved (self->documents)->len > n_in_view);
  tdad_look_set_text (self->unsaved_label, text);
}

static void
count_unsaved (GtkWidget *widget, const char *action, GVariant *parameter)
{
  show_unsaved (TDAD_INSPECTOR (widget));
}

static void
save_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_documents_save_all (TDAD_INSPECTOR (widget)->documents, FALSE);
}

/* A page is made when it is first shown, which keeps the window quick to open. */
static void
on_page_changed (TdadInspector *self)
{
  if (!self->subject)
    return;

  const char *name = gtk_stack_get_visible_child_name (self->stack);
  AdwBin *holder = ADW_BIN (gtk_stack_get_visible_child (self->stack));
  if (!self->is_turning)
    self->chosen_page = g_intern_string (name);
  if (!adw_bin_get_child (holder))
    adw_bin_set_child (holder, make_page (self, name));
  tdad_look_set_class (self->story_button, "shown", g_str_equal (name, "story"));
  tdad_question_card_set_page (self->question, name);
  show_unsaved (self);
}

static void
show_page (GtkWidget *widget, const char *action, GVariant *name)
{
  gtk_stack_set_visible_child_name (TDAD_INSPECTOR (widget)->stack,
                                    g_variant_get_string (name, NULL));
}

/* A question opens at its evidence. Other features open at the page that the user chose last. */
static void
turn_to_first_page (TdadInspector *self, const TdadNode *node)
{
  TdadQuestion question = tdad_question_make (tdad_subject_get_status (self->subject), node,
                                              tdad_subject_get_explanation (self->subject));
  const char *page = question.is_urgent && question.page ? question.page : self->chosen_page;

  self->is_turning = TRUE;
  gtk_stack_set_visible_child_name (self->stack,
                                    node->kind == TDAD_NODE_FOLDER ? "overview" : page);
  on_page_changed (self);
  self->is_turning = FALSE;
}

static char *
dup_subtitle (const TdadNodeStatus *status)
{
  g_autofree char *word = tdad_wording_dup_word (status);
  g_autofree char *activity = tdad_wording_dup_activity (status);

  if (status->node->kind == TDAD_NODE_FOLDER)
    return g_strdup (status->node->parent ? _("Folder") : _("Project"));
  if (status->condition == TDAD_CONDITION_WORKING)
    return tdad_wording_dup_capitalized (activity);
  /* A red or a green feature may also be queued. */
  return g_strjoin (
      " · ", word,
      status->activity == TDAD_ACTIVITY_QUEUED && status->tone != TDAD_TONE_GREY ? activity : NULL,
      NULL);
}

static void
on_subject_changed (TdadInspector *self, gboolean is_other)
{
  const TdadNodeStatus *status = tdad_subject_get_node_status (self->subject);
  g_autofree char *title
      = status->node->parent
            ? tdad_wording_dup_title (status->node)
            : tdad_wording_dup_project_name (tdad_subject_get_status (self->subject)->project);
  g_autofree char *subtitle = dup_subtitle (status);

  tdad_look_show_condition (self->badge, status->condition);
  tdad_look_set_tone (GTK_WIDGET (self->subtitle),
                      status->node->kind == TDAD_NODE_FEATURE ? status->tone : TDAD_TONE_GREY);
  tdad_look_set_text (self->title, title);
  tdad_look_set_text (self->subtitle, subtitle);
  gtk_widget_set_visible (self->story_button, status->node->kind == TDAD_NODE_FEATURE);
  gtk_widget_set_visible (self->menu_button, status->node->kind == TDAD_NODE_FEATURE);
  gtk_widget_set_visible (self->switcher, status->node->kind == TDAD_NODE_FEATURE);
  if (is_other)
    turn_to_first_page (self, status->node);
}

static void
follow_navigator (TdadInspector *self)
{
  TdadNavigator *navigator = tdad_editor_get_navigator (self->editor);
  const TdadNode *selected = tdad_navigator_get_selected (navigator);

  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    tdad_subject_request (self->subject, tdad_navigator_get_status (navigator),
                          selected ? selected : tdad_navigator_get_folder (navigator));
}

void
tdad_inspector_commit (TdadInspector *self)
{
  tdad_subject_leave (self->subject);
}

void
tdad_inspector_bind (TdadInspector *self, TdadEditor *editor, TdadDocuments *documents)
{
  self->editor = g_object_ref (editor);
  self->documents = g_object_ref (documents);
  self->subject = tdad_subject_new ();
  self->chosen_page = "overview";
  tdad_question_card_bind (self->question, self->subject);
  g_signal_connect_object (self->subject, "changed", G_CALLBACK (on_subject_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (documents, "changed", G_CALLBACK (show_unsaved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tdad_editor_get_navigator (editor), "changed",
                           G_CALLBACK (follow_navigator), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_navigator), NULL);
}

static void
tdad_inspector_dispose (GObject *object)
{
  TdadInspector *self = TDAD_INSPECTOR (object);

  g_clear_object (&self->subject);
  g_clear_object (&self->editor);
  g_clear_object (&self->documents);
  G_OBJECT_CLASS (tdad_inspector_parent_class)->dispose (object);
}

static void
tdad_inspector_class_init (TdadInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_inspector_dispose;
  g_type_ensure (TDAD_TYPE_QUESTION_CARD);
  gtk_widget_class_install_action (widget_class, "inspector.show-page", "s", show_page);
  gtk_widget_class_install_action (widget_class, "inspector.count-unsaved", NULL, count_unsaved);
  gtk_widget_class_install_action (widget_class, "inspector.save-all", NULL, save_all);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("inspector"));
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, title);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, subtitle);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, story_button);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, menu_button);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, question);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, switcher);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, unsaved_bar);
  gtk_widget_class_bind_template_child (widget_class, TdadInspector, unsaved_label);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
}

static void
tdad_inspector_init (TdadInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
