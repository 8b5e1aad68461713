#include "ui/agents/tdad-log-button.h"
#include "store/tdad-logs.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define MOST_LOGS 200

struct _TdadLogButton {
  AdwBin parent_instance;
  GtkPopover *popover;
  GtkListBox *list;
  TdadNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (TdadLogButton, tdad_log_button, ADW_TYPE_BIN)

static void
open_log (GtkWidget *widget, const char *action, GVariant *path_and_title)
{
  gtk_popover_popdown (TDAD_LOG_BUTTON (widget)->popover);
  gtk_widget_activate_action_variant (widget, "project.open-log", path_and_title);
}

static void
add_row (TdadLogButton *self, const TdadLog *log, const TdadGraph *graph)
{
  const TdadNode *feature = tdad_graph_get_feature (graph, log->feature_key);
  g_autofree char *name = feature ? tdad_wording_dup_title (feature) : g_strdup (log->feature_key);
  g_autofree char *step = tdad_wording_dup_step (log->step, log->attempt);
  g_autofree char *title
      = g_strdup_printf ("%s · %s", *name ? name : _("The whole project"), step);
  g_autofree char *time = tdad_wording_dup_time (log->changed_at);
  AdwActionRow *row = tdad_rows_add (self->list, title, time);

  tdad_row_limit_lines (row, 1, 0);
  tdad_row_set_action (row, "log.open", g_variant_new ("(ss)", log->path, title));
}

static gpointer
list_logs (const TdadBackgroundCall *call, GError **error)
{
  return tdad_logs_list (call->project->root, MOST_LOGS);
}

static void
on_listed (gpointer owner, TdadBackgroundCall *call)
{
  TdadLogButton *self = owner;
  GPtrArray *logs = call->result;

  tdad_rows_clear (self->list);
  for (guint i = 0; i < logs->len; i++)
    add_row (self, logs->pdata[i], call->project->graph);
  if (logs->len == 0)
    tdad_rows_add (self->list, _("No Logs Yet"), _("Every agent’s output is kept here"));
  if (gtk_widget_get_mapped (GTK_WIDGET (self->list)))
    gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
}

static void
on_shown (TdadLogButton *self)
{
  tdad_background_call_start (
      self,
      &(TdadBackgroundCall){ .work = list_logs,
                             .done = on_listed,
                             .free_result = (GDestroyNotify)g_ptr_array_unref,
                             .project = tdad_navigator_get_status (self->navigator)->project });
}

void
tdad_log_button_bind (TdadLogButton *self, TdadNavigator *navigator)
{
  self->navigator = g_object_ref (navigator);
}

static void
tdad_log_button_dispose (GObject *object)
{
  g_clear_object (&TDAD_LOG_BUTTON (object)->navigator);
  G_OBJECT_CLASS (tdad_log_button_parent_class)->dispose (object);
}

static void
tdad_log_button_class_init (TdadLogButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_log_button_dispose;
  gtk_widget_class_install_action (widget_class, "log.open", "(ss)", open_log);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("log-button"));
  gtk_widget_class_bind_template_child (widget_class, TdadLogButton, popover);
  gtk_widget_class_bind_template_child (widget_class, TdadLogButton, list);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
}

static void
tdad_log_button_init (TdadLogButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
