#include "ui/tdad-autopilot-button.h"
#include "ui/dialogs/tdad-start-dialog.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-step-offer.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadAutopilotButton {
  AdwBin parent_instance;
  GtkWidget *start_button;
  GtkWidget *stop_button;
  GtkLabel *stop_label;
  TdadNavigator *navigator;
  TdadControl *control;
};

G_DEFINE_FINAL_TYPE (TdadAutopilotButton, tdad_autopilot_button, ADW_TYPE_BIN)

typedef struct {
  char *target;
  char *agent;
} Choice;

static void
choice_free (gpointer data)
{
  Choice *choice = data;

  g_free (choice->target);
  g_free (choice->agent);
  g_free (choice);
}

static void
start_trusted (GtkWidget *widget, TdadProject *project, gpointer data)
{
  const Choice *choice = data;
  const char *targets[] = { choice->target, NULL };

  tdad_control_run_autopilot (
      TDAD_AUTOPILOT_BUTTON (widget)->control, project->root,
      &(TdadAutopilotOptions){ .targets = targets, .agent = choice->agent });
}

static void
on_chosen (TdadAutopilotButton *self, const char *target, const char *agent)
{
  Choice choice = { g_strdup (target), g_strdup (agent) };

  tdad_trust_dialog_ask (GTK_WIDGET (self), self->navigator, start_trusted,
                         g_memdup2 (&choice, sizeof choice), choice_free);
}

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkWindow *dialog = tdad_start_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)),
                                             TDAD_AUTOPILOT_BUTTON (widget)->navigator);

  g_signal_connect_object (dialog, "chosen", G_CALLBACK (on_chosen), widget, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_control_stop (TDAD_AUTOPILOT_BUTTON (widget)->control);
}

static const char *
find_obstacle (TdadAutopilotButton *self)
{
  const TdadStatus *status = tdad_navigator_get_status (self->navigator);

  if (tdad_control_get_running (self->control) != TDAD_RUNNING_NOTHING)
    return tdad_running_get_obstacle (tdad_control_get_running (self->control));
  if (tdad_status_get (status, status->project->graph->root)->n_features == 0)
    return _("Add a feature first");
  return NULL;
}

static void
update (TdadAutopilotButton *self)
{
  const char *obstacle = find_obstacle (self);
  gboolean is_running = tdad_control_get_running (self->control) == TDAD_RUNNING_AUTOPILOT;
  gboolean is_stopping = tdad_control_is_stopping (self->control);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.start", !obstacle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.stop", is_running && !is_stopping);
  gtk_widget_set_tooltip_text (self->start_button,
                               obstacle ? obstacle : _("Let an agent take features to green"));
  gtk_widget_set_visible (self->start_button, !is_running);
  gtk_widget_set_visible (self->stop_button, is_running);
  tdad_look_set_text (self->stop_label, is_stopping ? _("Stopping…") : _("Stop"));
}

void
tdad_autopilot_button_bind (TdadAutopilotButton *self, TdadNavigator *navigator,
                            TdadControl *control)
{
  self->navigator = g_object_ref (navigator);
  self->control = g_object_ref (control);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
tdad_autopilot_button_dispose (GObject *object)
{
  g_clear_object (&TDAD_AUTOPILOT_BUTTON (object)->navigator);
  g_clear_object (&TDAD_AUTOPILOT_BUTTON (object)->control);
  G_OBJECT_CLASS (tdad_autopilot_button_parent_class)->dispose (object);
}

static void
tdad_autopilot_button_class_init (TdadAutopilotButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_autopilot_button_dispose;
  gtk_widget_class_install_action (widget_class, "autopilot.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "autopilot.stop", NULL, stop);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("autopilot-button"));
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, start_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, stop_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, stop_label);
}

static void
tdad_autopilot_button_init (TdadAutopilotButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
