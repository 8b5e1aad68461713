#include "ui/tdad-autopilot-button.h"
#include "ui/autopilot/tdad-notifier.h"
#include "ui/autopilot/tdad-queue-popover.h"
#include "ui/dialogs/tdad-run-consent.h"
#include "ui/dialogs/tdad-start-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-step-offer.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-save-first.h"
#include <glib/gi18n.h>

struct _TdadAutopilotButton {
  AdwBin parent_instance;
  GtkWidget *start_button;
  GtkWidget *run_controls;
  GtkMenuButton *queue_button;
  GtkWidget *spinner;
  GtkLabel *queue_label;
  GtkWidget *pause_button;
  GtkWidget *resume_button;
  TdadNavigator *navigator;
  TdadControl *control;
  TdadNotifier *notifier;
  gboolean is_opening;
  GStrv targets;              /* to suggest in the dialog that is opening; may be NULL */
  TdadAutopilotOptions *last; /* NULL before the first run */
  char *last_basis;
};

G_DEFINE_FINAL_TYPE (TdadAutopilotButton, tdad_autopilot_button, ADW_TYPE_BIN)

static void
start_agreed (GtkWidget *widget, TdadProject *project, gpointer options)
{
  tdad_control_run_autopilot (TDAD_AUTOPILOT_BUTTON (widget)->control, project->root, options);
}

static void
on_chosen (TdadAutopilotButton *self, const TdadAutopilotOptions *options)
{
  g_clear_pointer (&self->last, tdad_autopilot_options_free);
  self->last = tdad_autopilot_options_copy (options);
  tdad_run_consent_ask (GTK_WIDGET (self), self->navigator, start_agreed, options);
}

static gpointer
load_offer (const TdadBackgroundCall *call, GError **error)
{
  return tdad_start_offer_load (call->project);
}

static void
on_offer_loaded (gpointer owner, TdadBackgroundCall *call)
{
  TdadAutopilotButton *self = owner;
  TdadStartOffer *offer = call->result;
  GtkRoot *window = gtk_widget_get_root (owner);
  g_auto (GStrv) targets = g_steal_pointer (&self->targets);

  self->is_opening = FALSE;
  if (!window)
    return;
  /* If the settings have changed since the last run, they replace that run's choices. */
  if (g_strcmp0 (self->last_basis, offer->basis) != 0)
    g_clear_pointer (&self->last, tdad_autopilot_options_free);
  g_free (self->last_basis);
  self->last_basis = g_strdup (offer->basis);
  if (self->last)
    tdad_start_offer_recall (offer, self->last);
  if (call->option) {
    offer->defaults->only_regressions = TRUE;
    offer->defaults->skip_step[TDAD_STEP_FIX] = FALSE;
  }
  if (targets)
    tdad_start_offer_narrow (offer, targets);
  if (call->node)
    tdad_start_offer_narrow_to_refactor (offer, call->node);

  GtkWindow *dialog = tdad_start_dialog_new (GTK_WINDOW (window), self->navigator,
                                             g_steal_pointer (&call->result));
  g_signal_connect_object (dialog, "chosen", G_CALLBACK (on_chosen), self, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadAutopilotButton *self = TDAD_AUTOPILOT_BUTTON (widget);

  if (self->is_opening || tdad_save_first (widget, action, parameter))
    return;
  self->is_opening = TRUE;
  self->targets = parameter ? g_variant_dup_strv (parameter, NULL) : NULL;
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = load_offer,
                                   .done = on_offer_loaded,
                                   .option = g_str_equal (action, "autopilot.mend"),
                                   .free_result = (GDestroyNotify)tdad_start_offer_free,
                                   .project = tdad_navigator_get_status (self->navigator)->project,
                                   .node = g_str_equal (action, "autopilot.refactor")
                                               ? tdad_navigator_get_selected (self->navigator)
                                               : NULL });
}

static void
land (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadAutopilotOptions options = { .only_lands = TRUE };

  tdad_run_consent_ask (widget, TDAD_AUTOPILOT_BUTTON (widget)->navigator, start_agreed, &options);
}

static void
set_paused (GtkWidget *widget, const char *action, GVariant *is_paused)
{
  tdad_live_queue_steer (
      tdad_control_get_queue (TDAD_AUTOPILOT_BUTTON (widget)->control),
      &(TdadSteer){ .kind = TDAD_STEER_PAUSE, .number = g_variant_get_boolean (is_paused) });
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_control_stop_autopilot (TDAD_AUTOPILOT_BUTTON (widget)->control);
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
show_run (TdadAutopilotButton *self, gboolean is_running)
{
  const TdadQueue *queue = tdad_live_queue_get (tdad_control_get_queue (self->control));
  gboolean is_stopping
      = tdad_control_is_stopping (self->control) || (queue && queue->state == TDAD_QUEUE_STOPPED);
  gboolean is_paused = queue && queue->state == TDAD_QUEUE_PAUSED;
  const TdadStatus *status = tdad_navigator_get_status (self->navigator);
  const TdadTally *tally = &tdad_status_get (status, status->project->graph->root)->tally;
  guint n_asking = queue && !is_stopping ? tally->in_tone[TDAD_TONE_AMBER] : 0;
  g_autofree char *asking
      = g_strdup_printf (ngettext ("%u Needs You", "%u Need You", n_asking), n_asking);
  guint n_staged = tally->in_condition[TDAD_CONDITION_STAGED];
  g_autofree char *staged
      = g_strdup_printf (ngettext ("%u Staged", "%u Staged", n_staged), n_staged);

  tdad_look_set_text (self->queue_label, is_stopping ? _("Stopping…")
                                         : n_asking  ? asking
                                         : is_paused ? _("Paused")
                                         : n_staged  ? staged
                                                     : _("Queue"));
  tdad_look_set_class (GTK_WIDGET (self->queue_button), "asking", n_asking > 0);
  gtk_widget_set_visible (self->spinner, is_stopping || !tdad_queue_is_idle (queue));
  gtk_widget_set_visible (self->pause_button, !is_paused);
  gtk_widget_set_visible (self->resume_button, is_paused);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.pause", queue && !is_stopping);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.stop", is_running && !is_stopping);
}

static void
update (TdadAutopilotButton *self)
{
  const char *obstacle = find_obstacle (self);
  TdadRunning running = tdad_control_get_running (self->control);
  gboolean is_running = running == TDAD_RUNNING_AUTOPILOT || running == TDAD_RUNNING_ELSEWHERE;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.start", !obstacle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.start-on", !obstacle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.mend", !obstacle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "autopilot.refactor", !obstacle);
  gtk_widget_set_tooltip_text (self->start_button,
                               obstacle ? obstacle : _("Let an agent take features to green"));
  if (!is_running)
    gtk_menu_button_popdown (self->queue_button);
  gtk_widget_set_visible (self->start_button, !is_running);
  gtk_widget_set_visible (self->run_controls, is_running);
  show_run (self, is_running);
}

/* The popover is made on first use, which keeps the window quick to open. */
static void
make_popover (GtkMenuButton *button, gpointer data)
{
  TdadAutopilotButton *self = data;

  if (!gtk_menu_button_get_popover (button))
    gtk_menu_button_set_popover (
        button, tdad_queue_popover_new (self->navigator, tdad_control_get_queue (self->control)));
}

void
tdad_autopilot_button_bind (TdadAutopilotButton *self, TdadNavigator *navigator,
                            TdadControl *control)
{
  TdadLiveQueue *live_queue = tdad_control_get_queue (control);

  self->navigator = g_object_ref (navigator);
  self->control = g_object_ref (control);
  self->notifier = tdad_notifier_new (GTK_WIDGET (self), navigator, control);
  gtk_menu_button_set_create_popup_func (self->queue_button, make_popover, self, NULL);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (live_queue, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
tdad_autopilot_button_dispose (GObject *object)
{
  TdadAutopilotButton *self = TDAD_AUTOPILOT_BUTTON (object);

  g_clear_object (&self->notifier);
  g_clear_object (&self->navigator);
  g_clear_object (&self->control);
  g_clear_pointer (&self->last, tdad_autopilot_options_free);
  g_clear_pointer (&self->last_basis, g_free);
  g_clear_pointer (&self->targets, g_strfreev);
  G_OBJECT_CLASS (tdad_autopilot_button_parent_class)->dispose (object);
}

static void
tdad_autopilot_button_class_init (TdadAutopilotButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_autopilot_button_dispose;
  gtk_widget_class_install_action (widget_class, "autopilot.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "autopilot.start-on", "as", start);
  gtk_widget_class_install_action (widget_class, "autopilot.mend", NULL, start);
  gtk_widget_class_install_action (widget_class, "autopilot.refactor", NULL, start);
  gtk_widget_class_install_action (widget_class, "autopilot.land", NULL, land);
  gtk_widget_class_install_action (widget_class, "autopilot.pause", "b", set_paused);
  gtk_widget_class_install_action (widget_class, "autopilot.stop", NULL, stop);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("autopilot-button"));
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, start_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, run_controls);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, queue_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, queue_label);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, pause_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAutopilotButton, resume_button);
}

static void
tdad_autopilot_button_init (TdadAutopilotButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
