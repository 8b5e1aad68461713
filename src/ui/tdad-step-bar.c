#include "ui/tdad-step-bar.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-step-offer.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-prompt-copy.h"
#include <glib/gi18n.h>

struct _TdadStepBar {
  AdwBin parent_instance;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *advice;
  GtkWidget *cancel_button;
  GtkWidget *steps;
  TdadNavigator *navigator;
  TdadControl *control;
};

G_DEFINE_FINAL_TYPE (TdadStepBar, tdad_step_bar, ADW_TYPE_BIN)

static const struct {
  const char *action, *purpose;
} steps[TDAD_N_OFFERS] = {
  [TDAD_OFFER_BDD] = { "step.bdd", N_("Copy the prompt that writes the spec") },
  [TDAD_OFFER_TESTS] = { "step.tests", N_("Copy the prompt that writes the tests") },
  [TDAD_OFFER_RUN] = { "step.run", N_("Run this feature’s tests") },
  [TDAD_OFFER_FIX] = { "step.fix", N_("Copy the prompt that makes the tests pass") },
};

static void
copy_prompt (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadNavigator *navigator = TDAD_STEP_BAR (widget)->navigator;
  TdadStep step;

  if (tdad_step_parse (action + strlen ("step."), &step, NULL))
    tdad_prompt_copy (widget, tdad_navigator_get_status (navigator)->project,
                      tdad_navigator_get_selected (navigator), step);
}

static void
run_trusted (GtkWidget *widget, TdadProject *project, gpointer key)
{
  const TdadNode *feature = tdad_graph_get_feature (project->graph, key);

  if (feature)
    tdad_control_run_tests (TDAD_STEP_BAR (widget)->control, project, feature);
}

static void
run (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadNavigator *navigator = TDAD_STEP_BAR (widget)->navigator;

  tdad_trust_dialog_ask (widget, navigator, run_trusted,
                         g_strdup (tdad_navigator_get_selected (navigator)->key), g_free);
}

static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_control_stop (TDAD_STEP_BAR (widget)->control);
}

static void
on_tests_finished (TdadStepBar *self, const TdadFeatureRun *finished)
{
  g_autofree char *title = finished ? tdad_wording_dup_title (finished->feature) : NULL;

  if (finished)
    tdad_feedback_toast (GTK_WIDGET (self), "%s: %s", title, finished->verdict->reason);
  else
    tdad_feedback_toast (GTK_WIDGET (self), _("Test run cancelled"));
}

static void
show_steps (TdadStepBar *self, const TdadStepOffer *offer)
{
  GtkWidget *button = gtk_widget_get_first_child (self->steps);

  for (int i = 0; i < TDAD_N_OFFERS; i++, button = gtk_widget_get_next_sibling (button)) {
    const char *hint = offer->obstacle[i] ? offer->obstacle[i] : _ (steps[i].purpose);

    gtk_widget_action_set_enabled (GTK_WIDGET (self), steps[i].action, !offer->obstacle[i]);
    gtk_widget_set_tooltip_text (button, hint);
    gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    hint, -1);
    tdad_look_set_class (button, "next", i == offer->next);
    tdad_look_set_class (button, "done", offer->is_done[i]);
  }
}

static void
show_subject (TdadStepBar *self, const TdadNodeStatus *selected, const char *advice)
{
  g_autofree char *title
      = selected ? tdad_wording_dup_title (selected->node) : g_strdup (_("Nothing Selected"));
  gboolean needs_reason = selected && selected->reason && selected->state != TDAD_STATE_PENDING
                          && selected->state != TDAD_STATE_GREEN;
  g_autofree char *line
      = needs_reason ? g_strdup_printf ("%s · %s", selected->reason, advice) : g_strdup (advice);

  gtk_widget_set_visible (GTK_WIDGET (self->badge), selected != NULL);
  if (selected)
    tdad_look_show_badge (self->badge, selected->state);
  tdad_look_set_text (self->title, title);
  tdad_look_set_text (self->advice, line);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->advice), line);
}

static void
update (TdadStepBar *self)
{
  const TdadNode *node = tdad_navigator_get_selected (self->navigator);
  const TdadNodeStatus *selected
      = node ? tdad_status_get (tdad_navigator_get_status (self->navigator), node) : NULL;
  TdadRunning running = tdad_control_get_running (self->control);
  TdadStepOffer offer = tdad_step_offer_make (selected, running);

  show_subject (self, selected, offer.advice);
  show_steps (self, &offer);
  gtk_widget_set_visible (self->cancel_button, running == TDAD_RUNNING_TESTS);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "step.cancel",
                                 running == TDAD_RUNNING_TESTS
                                     && !tdad_control_is_stopping (self->control));
  gtk_widget_set_visible (GTK_WIDGET (self),
                          running == TDAD_RUNNING_TESTS
                              || tdad_navigator_get_folder (self->navigator)->children->len > 0);
}

void
tdad_step_bar_bind (TdadStepBar *self, TdadNavigator *navigator, TdadControl *control)
{
  self->navigator = g_object_ref (navigator);
  self->control = g_object_ref (control);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "tests-finished", G_CALLBACK (on_tests_finished), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static void
tdad_step_bar_dispose (GObject *object)
{
  g_clear_object (&TDAD_STEP_BAR (object)->navigator);
  g_clear_object (&TDAD_STEP_BAR (object)->control);
  G_OBJECT_CLASS (tdad_step_bar_parent_class)->dispose (object);
}

static void
tdad_step_bar_class_init (TdadStepBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_step_bar_dispose;
  for (int i = 0; i < TDAD_N_OFFERS; i++)
    gtk_widget_class_install_action (widget_class, steps[i].action, NULL,
                                     i == TDAD_OFFER_RUN ? run : copy_prompt);
  gtk_widget_class_install_action (widget_class, "step.cancel", NULL, cancel);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("step-bar"));
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, title);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, advice);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, steps);
}

static void
tdad_step_bar_init (TdadStepBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
