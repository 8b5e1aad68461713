#include "ui/inspector/tdad-pull-row.h"

#include "base/tdad-reason.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "workspace/tdad-branch-update.h"
#include <glib/gi18n.h>

struct _TdadPullRow {
  AdwBin parent_instance;
  AdwActionRow *link;
  GtkWidget *update_button;
  TdadSubject *subject;
};

G_DEFINE_FINAL_TYPE (TdadPullRow, tdad_pull_row, ADW_TYPE_BIN)

static void
open_link (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const TdadPull *pull = tdad_subject_get_node_status (TDAD_PULL_ROW (widget)->subject)->pull;

  if (pull)
    gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (widget)), pull->url, GDK_CURRENT_TIME);
}

static gpointer
update_branch (const TdadBackgroundCall *call, GError **error)
{
  return tdad_update_branch (call->root, NULL, error);
}

static void
on_branch_updated (gpointer self, TdadBackgroundCall *call)
{
  gtk_widget_action_set_enabled (self, "pull.update-branch", TRUE);
  if (call->error)
    tdad_feedback_error (self, _("Your Branch Was Not Updated"), call->error->message);
  else
    tdad_feedback_toast (self, "%s", (char *)call->result);
}

static void
start_update (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *root = tdad_subject_get_status (TDAD_PULL_ROW (widget)->subject)->project->root;

  gtk_widget_action_set_enabled (widget, action, FALSE);
  tdad_background_call_start (
      widget, &(TdadBackgroundCall){ update_branch, on_branch_updated, g_free, .root = root });
}

static char *
describe_state (const TdadPull *pull)
{
  g_autofree char *problem = tdad_reason_word (pull->problem);

  if (problem)
    return tdad_wording_dup_capitalized (problem);
  if (pull->state == TDAD_PULL_OPEN)
    return g_strdup_printf (_("Waits to be merged into %s"), pull->base);
  return g_strdup (pull->state == TDAD_PULL_MERGED ? _("Merged") : _("Closed"));
}

static void
update (TdadPullRow *self, gboolean is_other)
{
  const TdadNodeStatus *feature = tdad_subject_get_node_status (self->subject);

  gtk_widget_set_visible (GTK_WIDGET (self), feature->pull != NULL);
  if (!feature->pull)
    return;

  g_autofree char *title = g_strdup_printf (_("Pull Request #%u"), feature->pull->number);
  g_autofree char *state = describe_state (feature->pull);
  g_autofree char *markup = g_markup_escape_text (state, -1);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->link), title);
  adw_action_row_set_subtitle (self->link, markup);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->link), feature->pull->url);
  gtk_widget_set_visible (self->update_button, feature->awaits_pull);
}

void
tdad_pull_row_bind (TdadPullRow *self, TdadSubject *subject)
{
  self->subject = g_object_ref (subject);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
}

static void
tdad_pull_row_dispose (GObject *object)
{
  g_clear_object (&TDAD_PULL_ROW (object)->subject);
  G_OBJECT_CLASS (tdad_pull_row_parent_class)->dispose (object);
}

static void
tdad_pull_row_class_init (TdadPullRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_pull_row_dispose;
  gtk_widget_class_install_action (widget_class, "pull.open", NULL, open_link);
  gtk_widget_class_install_action (widget_class, "pull.update-branch", NULL, start_update);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("pull-row"));
  gtk_widget_class_bind_template_child (widget_class, TdadPullRow, link);
  gtk_widget_class_bind_template_child (widget_class, TdadPullRow, update_button);
}

static void
tdad_pull_row_init (TdadPullRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
