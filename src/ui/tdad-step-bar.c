#include "ui/tdad-step-bar.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-agent-search.h"
#include "ui/model/tdad-step-offer.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-folding-row.h"
#include "ui/tdad-look.h"
#include "ui/tdad-prompt-copy.h"
#include "ui/tdad-save-first.h"
#include <glib/gi18n.h>

#define ACTION_KEY "tdad-send-action"

struct _TdadStepBar {
  AdwBin parent_instance;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *advice;
  GtkWidget *cancel_button;
  GtkWidget *take_over_button;
  GtkWidget *steps;
  TdadNavigator *navigator;
  TdadControl *control;
};

G_DEFINE_FINAL_TYPE (TdadStepBar, tdad_step_bar, ADW_TYPE_BIN)

static const struct {
  const char *action, *send_action, *purpose;
} steps[TDAD_N_OFFERS] = {
  [TDAD_OFFER_BDD] = { "step.bdd", "send.bdd", N_("Copy the prompt that writes the spec") },
  [TDAD_OFFER_TESTS] = { "step.tests", "send.tests", N_("Copy the prompt that writes the tests") },
  [TDAD_OFFER_RUN] = { "step.run", NULL, N_("Run the feature’s tests") },
  [TDAD_OFFER_FIX] = { "step.fix", "send.fix", N_("Copy the prompt that makes the tests pass") },
};

static void
copy_prompt (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadNavigator *navigator = TDAD_STEP_BAR (widget)->navigator;
  TdadStep step;

  if (tdad_save_first (widget, action, parameter))
    return;
  /* Only `step.for-chat` has a parameter, which names the step. */
  if (tdad_step_parse (parameter ? g_variant_get_string (parameter, NULL)
                                 : action + strlen ("step."),
                       &step, NULL))
    tdad_prompt_copy (widget, tdad_navigator_get_status (navigator)->project,
                      tdad_navigator_get_selected (navigator), step, parameter != NULL);
}

static void
run (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "run.selected", NULL);
}

/* @request is (feature's key, step, agent's id). */
static void
send_trusted (GtkWidget *widget, TdadProject *project, gpointer request)
{
  const char *key, *agent;
  const TdadNode *feature;
  int step;

  g_variant_get (request, "(&si&s)", &key, &step, &agent);
  feature = tdad_graph_get_feature (project->graph, key);
  if (feature)
    tdad_control_send_step (TDAD_STEP_BAR (widget)->control, project, feature, step, agent);
}

static void
send_to_agent (GtkWidget *widget, const char *action, GVariant *agent)
{
  TdadNavigator *navigator = TDAD_STEP_BAR (widget)->navigator;
  TdadStep step;

  if (tdad_save_first (widget, action, agent))
    return;
  if (tdad_step_parse (action + strlen ("send."), &step, NULL))
    tdad_trust_dialog_ask (
        widget, navigator, send_trusted,
        g_variant_ref_sink (
            g_variant_new ("(si@s)", tdad_navigator_get_selected (navigator)->key, step, agent)),
        (GDestroyNotify)g_variant_unref);
}

static void
fill_send_menu (GtkWidget *button, GPtrArray *presets)
{
  const char *action = g_object_get_data (G_OBJECT (button), ACTION_KEY);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) chat = g_menu_new ();
  g_autofree char *copy = g_strconcat ("step.for-chat::", action + strlen ("send."), NULL);

  for (guint i = 0; i < presets->len; i++) {
    const TdadPreset *preset = presets->pdata[i];
    g_autofree char *label = g_strdup_printf (_("Send to %s"), preset->label);
    g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

    g_menu_item_set_action_and_target (item, action, "s", preset->id);
    g_menu_append_item (menu, item);
  }
  if (presets->len == 0)
    g_menu_append (menu, _("Set Up an Agent…"), "project.preferences");
  g_menu_append (chat, _("Copy for Chat"), copy);
  g_menu_append (chat, _("Paste Answer…"), "ways.paste");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (chat));
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (button), G_MENU_MODEL (menu));
}

/* The menu is filled each time it opens, because the available agents depend on PATH and the
 * settings. */
static void
open_send_menu (GtkMenuButton *button, gpointer action)
{
  TdadStepBar *self
      = TDAD_STEP_BAR (gtk_widget_get_ancestor (GTK_WIDGET (button), TDAD_TYPE_STEP_BAR));

  g_object_set_data (G_OBJECT (button), ACTION_KEY, action);
  tdad_agent_search_open_menu (button, tdad_navigator_get_status (self->navigator)->project,
                               fill_send_menu);
}

static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_control_stop (TDAD_STEP_BAR (widget)->control);
}

static void
on_tests_finished (TdadStepBar *self, GPtrArray *runs)
{
  g_autofree char *news = runs ? tdad_wording_dup_runs (runs) : NULL;

  tdad_feedback_toast (GTK_WIDGET (self), "%s", news ? news : _("Test run cancelled"));
}

static void
on_step_finished (TdadStepBar *self, TdadAgent *agent)
{
  const TdadAnswer *answer = tdad_agent_get_answer (agent);
  /* Translators: %s is how its step ended, such as “finished” or “timed out” */
  g_autofree char *outcome
      = g_strdup_printf (_("Agent: %s"), tdad_wording_get_answer (answer->kind));

  tdad_feedback_toast (GTK_WIDGET (self), "%s%s%s", outcome, *answer->text ? " · " : "",
                       answer->text);
}

static void
show_steps (TdadStepBar *self, const TdadStepOffer *offer, TdadRunning running)
{
  GtkWidget *pair = gtk_widget_get_first_child (self->steps);

  for (int i = 0; i < TDAD_N_OFFERS; i++, pair = gtk_widget_get_next_sibling (pair)) {
    GtkWidget *button = gtk_widget_get_first_child (pair);
    gboolean can_send = !offer->obstacle[i] && running == TDAD_RUNNING_NOTHING;
    const char *hint = offer->obstacle[i] ? offer->obstacle[i] : _ (steps[i].purpose);

    gtk_widget_action_set_enabled (GTK_WIDGET (self), steps[i].action, !offer->obstacle[i]);
    gtk_widget_set_tooltip_text (button, hint);
    gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    hint, -1);
    tdad_look_set_class (pair, "next", i == offer->next);
    tdad_look_set_class (pair, "done", offer->is_done[i]);
    gtk_widget_set_sensitive (gtk_widget_get_last_child (pair),
                              steps[i].send_action ? can_send : running == TDAD_RUNNING_NOTHING);
    if (steps[i].send_action)
      gtk_widget_action_set_enabled (GTK_WIDGET (self), steps[i].send_action, can_send);
  }
}

static void
show_subject (TdadStepBar *self, const TdadNodeStatus *selected, const char *advice)
{
  g_autofree char *title
      = selected ? tdad_wording_dup_title (selected->node) : g_strdup (_("Nothing Selected"));

  gtk_widget_set_visible (GTK_WIDGET (self->badge), selected != NULL);
  if (selected)
    tdad_look_show_condition (self->badge, selected->condition);
  tdad_look_set_text (self->title, title);
  tdad_look_set_text (self->advice, advice);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->advice), advice);
}

static void
update (TdadStepBar *self)
{
  const TdadNode *node = tdad_navigator_get_selected (self->navigator);
  const TdadNodeStatus *selected
      = node ? tdad_status_get (tdad_navigator_get_status (self->navigator), node) : NULL;
  TdadRunning running = tdad_control_get_running (self->control);
  TdadStepOffer offer
      = tdad_step_offer_make (tdad_navigator_get_status (self->navigator), node, running);
  gboolean can_cancel = running == TDAD_RUNNING_TESTS || running == TDAD_RUNNING_AGENT;
  const char *cancel_name = running == TDAD_RUNNING_AGENT ? _("Stop Agent") : _("Cancel Run");

  show_subject (self, selected, offer.advice);
  show_steps (self, &offer, running);
  gtk_widget_set_visible (self->steps, !offer.can_take_over);
  gtk_widget_set_visible (self->take_over_button, offer.can_take_over);
  if (offer.can_take_over)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (self->take_over_button), "s", node->key);
  gtk_widget_set_visible (self->cancel_button, can_cancel);
  gtk_widget_set_tooltip_text (self->cancel_button, cancel_name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->cancel_button),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, cancel_name, -1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "step.cancel",
                                 can_cancel && !tdad_control_is_stopping (self->control));
  gtk_widget_set_visible (GTK_WIDGET (self),
                          can_cancel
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
  g_signal_connect_object (control, "step-finished", G_CALLBACK (on_step_finished), self,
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
  for (int i = 0; i < TDAD_N_OFFERS; i++) {
    gtk_widget_class_install_action (widget_class, steps[i].action, NULL,
                                     i == TDAD_OFFER_RUN ? run : copy_prompt);
    if (steps[i].send_action)
      gtk_widget_class_install_action (widget_class, steps[i].send_action, "s", send_to_agent);
  }
  gtk_widget_class_install_action (widget_class, "step.for-chat", "s", copy_prompt);
  gtk_widget_class_install_action (widget_class, "step.cancel", NULL, cancel);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("step-bar"));
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, title);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, advice);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, steps);
  gtk_widget_class_bind_template_child (widget_class, TdadStepBar, take_over_button);
}

static void
tdad_step_bar_init (TdadStepBar *self)
{
  GtkWidget *pair;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->steps, tdad_folding_row_layout_new ());
  pair = gtk_widget_get_first_child (self->steps);
  for (int i = 0; i < TDAD_N_OFFERS; i++, pair = gtk_widget_get_next_sibling (pair)) {
    gtk_widget_set_hexpand (gtk_widget_get_first_child (pair), TRUE);
    if (steps[i].send_action)
      gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (gtk_widget_get_last_child (pair)),
                                             open_send_menu, (gpointer)steps[i].send_action, NULL);
  }
}
