#include "ui/inspector/tdad-changes-page.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"
#include <glib/gi18n.h>

struct _TdadChangesPage {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkLabel *caption;
  TdadSourceView *view;
  TdadSubject *subject;
};

G_DEFINE_FINAL_TYPE (TdadChangesPage, tdad_changes_page, ADW_TYPE_BIN)

static void
update (TdadChangesPage *self, gboolean is_other)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  gboolean is_in_review = tdad_subject_get_node_status (self->subject)->state == TDAD_STATE_REVIEW;
  gboolean shows_job
      = explanation && explanation->job_diff && !(is_in_review && explanation->seal_diff);
  const char *diff = shows_job     ? explanation->job_diff
                     : explanation ? explanation->seal_diff
                                   : NULL;

  gtk_stack_set_visible_child_name (self->stack, diff ? "diff" : "empty");
  tdad_look_set_text (self->caption, shows_job ? _("Auto-Pilot’s work that has not landed")
                                               : _("Since the tests were sealed"));
  tdad_source_view_show (self->view, "diff", diff ? diff : "");
}

GtkWidget *
tdad_changes_page_new (TdadSubject *subject)
{
  TdadChangesPage *self = g_object_new (TDAD_TYPE_CHANGES_PAGE, NULL);

  self->subject = g_object_ref (subject);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
  return GTK_WIDGET (self);
}

static void
tdad_changes_page_dispose (GObject *object)
{
  TdadChangesPage *self = TDAD_CHANGES_PAGE (object);

  g_clear_object (&self->subject);
  G_OBJECT_CLASS (tdad_changes_page_parent_class)->dispose (object);
}

static void
tdad_changes_page_class_init (TdadChangesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_changes_page_dispose;
  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("changes-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, caption);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, view);
}

static void
tdad_changes_page_init (TdadChangesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
