#include "ui/dialogs/tdad-start-dialog.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "ui/dialogs/tdad-agent-group.h"
#include "ui/model/tdad-titles.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define PAGE_WIDTH 880
#define TALLEST_PAGE 580
/* A row's least width leaves its title only one letter. This much more makes the title readable. */
#define TITLE_ROOM 50

/* Choices of scope that are not targets. No target starts with a slash. */
#define REGRESSIONS "/regressions"
#define SEVERAL "/several"

struct _TdadStartDialog {
  AdwWindow parent_instance;
  GtkWidget *start_button;
  GtkWidget *warning;
  GtkLabel *warning_label;
  GtkScrolledWindow *scroller;
  GtkWidget *columns;
  GtkListBox *scopes;
  TdadAgentGroup *agent_group;
  GtkWidget *steps; /* a box for each of the TDAD_N_BUILD_STEPS */
  GtkCheckButton *challenges;
  GtkCheckButton *refactors;
  GtkCheckButton *reviews_spec;
  GtkCheckButton *reviews_diff;
  GtkSpinButton *jobs;
  GtkSpinButton *max_fixes;
  GtkSpinButton *stop_after;
  GtkSpinButton *budget;
  GSimpleAction *target; /* "" is the whole project */
  TdadStatus *status;
  TdadStartOffer *offer;
};

G_DEFINE_FINAL_TYPE (TdadStartDialog, tdad_start_dialog, ADW_TYPE_WINDOW)

static guint chosen_signal;

static char *
dup_target (TdadStartDialog *self)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (self->target));

  return g_variant_dup_string (state, NULL);
}

static TdadAutopilotOptions *
read_options (TdadStartDialog *self)
{
  g_autofree char *target = dup_target (self);
  gboolean only_regressions = g_str_equal (target, REGRESSIONS);
  const char *targets[] = { *target && !only_regressions ? target : NULL, NULL };
  const char *review[3] = { NULL };
  double budget = gtk_spin_button_get_value (self->budget);
  GtkWidget *box = gtk_widget_get_first_child (self->steps);
  TdadAutopilotOptions options = {
    .targets = g_str_equal (target, SEVERAL) ? self->offer->defaults->targets : targets,
    .only_regressions = only_regressions,
    .review = review,
    .skip_step[TDAD_STEP_CHALLENGE] = !gtk_check_button_get_active (self->challenges),
    .refactors = gtk_check_button_get_active (self->refactors),
    .awaits_reviews = TRUE,
    .jobs = gtk_spin_button_get_value_as_int (self->jobs),
    .max_fixes = gtk_spin_button_get_value_as_int (self->max_fixes),
    .stop_after = gtk_spin_button_get_value_as_int (self->stop_after),
    .budget_usd = budget > 0 ? budget : TDAD_NO_BUDGET,
  };

  if (gtk_check_button_get_active (self->reviews_spec))
    review[0] = "spec";
  if (gtk_check_button_get_active (self->reviews_diff))
    review[review[0] ? 1 : 0] = "diff";
  for (guint step = 0; step < TDAD_N_BUILD_STEPS; step++, box = gtk_widget_get_next_sibling (box))
    options.skip_step[step] = !gtk_check_button_get_active (GTK_CHECK_BUTTON (box));
  tdad_agent_group_read (self->agent_group, &options);
  return tdad_autopilot_options_copy (&options);
}

static gboolean
bypasses (const TdadAutopilotOptions *options)
{
  return g_strcmp0 (options->permissions, "bypass") == 0;
}

static const char *
describe_risk (const TdadAutopilotOptions *options)
{
  if (bypasses (options))
    return _("The agent may run any command and change any of your files, without asking.");
  return _("Without the sandbox, code that the agent writes can read and change all your files.");
}

/* @risk and @preset may be NULL. */
static char *
join_warnings (const char *risk, const TdadPreset *preset, const TdadStartOffer *offer)
{
  const char *billing = preset ? preset->billing : NULL;
  const char *all[]
      = { risk, billing,
          g_strcmp0 (billing, offer->tests_billing) != 0 ? offer->tests_billing : NULL };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i])
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", all[i]);
  return g_string_free (text, FALSE);
}

/* Reads a limit as people type it, such as `$5` or `2,50`. A blank field means no limit. */
static gboolean
parse_limit (GtkSpinButton *button, double *value)
{
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (button));
  g_autofree char *text = g_strdelimit (g_strdup (typed), ",", '.');
  char *start = text + strcspn (text, ".0123456789");
  char *end = NULL;

  *value = g_ascii_strtod (start, &end);
  return end > start || tdad_text_is_blank (typed) || g_str_equal (typed, _("No limit"));
}

static const char *
find_obstacle (TdadStartDialog *self, const TdadPreset *preset, const TdadAutopilotOptions *options)
{
  double value;

  if (!parse_limit (self->stop_after, &value) || !parse_limit (self->budget, &value))
    return _("Type each limit as a number. 0 means no limit.");
  return tdad_start_find_obstacle (self->offer, preset, options);
}

static void
check (TdadStartDialog *self)
{
  if (!self->offer)
    return;

  g_autoptr (TdadAutopilotOptions) options = read_options (self);
  const TdadPreset *preset = tdad_agent_group_get_preset (self->agent_group);
  const char *obstacle = find_obstacle (self, preset, options);
  gboolean is_risky = bypasses (options) || options->without_sandbox;
  g_autofree char *warnings
      = join_warnings (is_risky ? describe_risk (options) : NULL, preset, self->offer);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.start", !obstacle);
  gtk_widget_set_tooltip_text (self->start_button, obstacle);
  tdad_look_set_class (self->start_button, "suggested-action", !is_risky);
  tdad_look_set_class (self->start_button, "destructive-action", is_risky);
  tdad_look_set_class (self->warning, "severe", !obstacle && is_risky);
  tdad_look_set_text (self->warning_label, obstacle ? obstacle : warnings);
  gtk_widget_set_visible (self->warning, preset && (obstacle || *warnings));
}

static void
finish (TdadStartDialog *dialog)
{
  g_autoptr (TdadStartDialog) self = g_object_ref (dialog);
  g_autoptr (TdadAutopilotOptions) options = read_options (self);

  gtk_window_close (GTK_WINDOW (self));
  g_signal_emit (self, chosen_signal, 0, options);
}

static void
on_bypass_confirmed (TdadStartDialog *self, const char *response, GtkWindow *question)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));

  /* libadwaita 1.2 crashes if a message dialog outlives its parent. */
  gtk_window_set_transient_for (question, NULL);
  finish (self);
  /* When two dialogs close at once, a window manager may leave the focus nowhere. */
  gtk_window_present (parent);
}

static void
confirm_bypass (TdadStartDialog *self)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (self), _("Bypass All Permissions?"),
      _("The agent can then delete your files, read your keys and reach the network, as you. "
        "Use this only in a container or a virtual machine.")));

  adw_message_dialog_add_responses (dialog, "close", _("_Go Back"), "bypass",
                                    _("_Bypass and Start"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "bypass", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  g_signal_connect_object (dialog, "response::bypass", G_CALLBACK (on_bypass_confirmed), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadStartDialog *self = TDAD_START_DIALOG (widget);
  GtkSpinButton *numbers[] = { self->jobs, self->max_fixes, self->stop_after, self->budget };

  /* GTK reads a typed number only when the focus leaves its field. */
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    gtk_spin_button_update (numbers[i]);

  g_autoptr (TdadAutopilotOptions) options = read_options (self);
  /* The trust dialog asks about a bypass that the project itself sets. */
  if (bypasses (options) && !bypasses (self->offer->defaults))
    confirm_bypass (self);
  else
    finish (self);
}

static void
on_target_changed (TdadStartDialog *self)
{
  const TdadGraph *graph = self->status->project->graph;
  g_autofree char *target = dup_target (self);
  const TdadNode *scope
      = *target && *target != '/' ? tdad_graph_find_target (graph, target, NULL) : graph->root;

  tdad_agent_group_suggest_mode (
      self->agent_group, tdad_start_prefers_interactive (tdad_status_get (self->status, scope)));
}

static gboolean
name_zero (GtkSpinButton *button)
{
  if (gtk_spin_button_get_value (button) > 0)
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (button), _("No limit"));
  return TRUE;
}

/* GTK would read `$5` and `five`, and round `0.001`, as 0: no limit at all. */
static int
read_limit (GtkSpinButton *button, double *value)
{
  double least = gtk_spin_button_get_digits (button) > 0 ? 0.01 : 1;
  double typed;

  if (!parse_limit (button, &typed))
    typed = gtk_spin_button_get_value (button);
  *value = typed > 0 ? MAX (typed, least) : 0;
  return TRUE;
}

static char *
describe_scope (const TdadNodeStatus *status)
{
  g_autofree char *counts = tdad_wording_dup_counts (status);

  if (status->node->kind == TDAD_NODE_FEATURE)
    return g_strdup (_("The selected feature"));
  return status->node->parent ? g_strdup_printf (_("Folder, %s"), counts) : g_strdup (counts);
}

/* Large text, or a language with long words, leaves room for only one column. */
static void
arrange_columns (TdadStartDialog *self)
{
  int width;

  gtk_widget_measure (self->columns, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  if (width + 2 * TITLE_ROOM * tdad_look_get_text_scale (self->columns) > PAGE_WIDTH)
    g_object_set (self->columns, "orientation", GTK_ORIENTATION_VERTICAL, "homogeneous", FALSE,
                  NULL);
}

static void
add_choice (TdadStartDialog *self, const char *target, const char *title, const char *subtitle,
            gboolean is_chosen)
{
  AdwActionRow *row = tdad_rows_add (self->scopes, title, subtitle);
  GtkWidget *radio
      = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "action-target",
                      g_variant_new_string (target), "action-name", "choice.target", NULL);

  tdad_row_limit_lines (row, 1, 0);
  adw_action_row_add_prefix (row, radio);
  adw_action_row_set_activatable_widget (row, radio);
  if (is_chosen)
    g_simple_action_set_state (self->target, g_variant_new_string (target));
}

static void
add_scope (TdadStartDialog *self, const TdadNode *node)
{
  const char *const *recalled = self->offer->defaults->targets;
  g_autofree char *target = node->parent ? tdad_node_dup_target (node) : g_strdup ("");
  g_autofree char *title
      = node->parent ? tdad_wording_dup_title (node) : g_strdup (_("Whole Project"));
  g_autofree char *subtitle = describe_scope (tdad_status_get (self->status, node));

  add_choice (self, target, title, subtitle, recalled && g_strv_contains (recalled, target));
}

/* Offers the suggested features as one choice. The choice is left out if one of them no longer
 * exists. */
static void
add_several (TdadStartDialog *self)
{
  const char *const *targets = self->offer->defaults->targets;
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; targets && targets[i]; i++) {
    const TdadNode *node = tdad_graph_find_target (self->status->project->graph, targets[i], NULL);

    if (!node)
      return;
    g_ptr_array_add (nodes, (gpointer)node);
  }

  g_autofree char *title
      = g_strdup_printf (ngettext ("%u Feature", "%u Features", nodes->len), nodes->len);
  g_autofree char *subtitle = tdad_titles_dup_list (nodes);
  if (nodes->len > 1)
    add_choice (self, SEVERAL, title, subtitle, TRUE);
}

static void
add_regressions (TdadStartDialog *self)
{
  guint count = tdad_status_get (self->status, self->status->project->graph->root)->n_regressions;
  g_autofree char *subtitle = tdad_wording_dup_regressions (count);

  if (count > 0)
    add_choice (self, REGRESSIONS, _("Only Regressions"), subtitle,
                self->offer->defaults->only_regressions);
}

static void
show_defaults (TdadStartDialog *self, const TdadAutopilotOptions *defaults)
{
  GtkWidget *box = gtk_widget_get_first_child (self->steps);

  for (guint step = 0; step < TDAD_N_BUILD_STEPS; step++, box = gtk_widget_get_next_sibling (box))
    gtk_check_button_set_active (GTK_CHECK_BUTTON (box), !defaults->skip_step[step]);
  gtk_check_button_set_active (self->challenges, !defaults->skip_step[TDAD_STEP_CHALLENGE]);
  gtk_check_button_set_active (self->refactors, defaults->refactors);
  gtk_check_button_set_active (self->reviews_spec, g_strv_contains (defaults->review, "spec"));
  gtk_check_button_set_active (self->reviews_diff, g_strv_contains (defaults->review, "diff"));
  gtk_spin_button_set_value (self->jobs, defaults->jobs);
  /* In the options, 0 means the project's own number. It means "no fixes" only if that number is 0.
   */
  if (self->status->project->config->max_fixes == 0)
    gtk_adjustment_set_lower (gtk_spin_button_get_adjustment (self->max_fixes), 0);
  gtk_spin_button_set_value (self->max_fixes, defaults->max_fixes);
  gtk_spin_button_set_value (self->stop_after, defaults->stop_after);
  gtk_spin_button_set_value (self->budget,
                             defaults->budget_usd < TDAD_NO_BUDGET ? defaults->budget_usd : 0);
}

GtkWindow *
tdad_start_dialog_new (GtkWindow *parent, TdadNavigator *navigator, TdadStartOffer *offer)
{
  TdadStartDialog *self = g_object_new (TDAD_TYPE_START_DIALOG, "transient-for", parent, NULL);

  self->status = tdad_status_ref (tdad_navigator_get_status (navigator));
  tdad_agent_group_show (self->agent_group, offer);
  show_defaults (self, offer->defaults);
  self->offer = offer;
  add_scope (self, self->status->project->graph->root);
  if (tdad_navigator_get_folder (navigator)->parent)
    add_scope (self, tdad_navigator_get_folder (navigator));
  if (tdad_navigator_get_selected (navigator))
    add_scope (self, tdad_navigator_get_selected (navigator));
  add_several (self);
  add_regressions (self);
  on_target_changed (self);
  check (self);
  arrange_columns (self);
  tdad_look_fit_scroller (self->scroller, PAGE_WIDTH, TALLEST_PAGE);
  gtk_widget_grab_focus (self->start_button);
  return GTK_WINDOW (self);
}

static void
tdad_start_dialog_finalize (GObject *object)
{
  TdadStartDialog *self = TDAD_START_DIALOG (object);

  g_object_unref (self->target);
  tdad_status_unref (self->status);
  tdad_start_offer_free (self->offer);
  G_OBJECT_CLASS (tdad_start_dialog_parent_class)->finalize (object);
}

static void
tdad_start_dialog_class_init (TdadStartDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_start_dialog_finalize;
  chosen_signal = g_signal_new ("chosen", TDAD_TYPE_START_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_type_ensure (TDAD_TYPE_AGENT_GROUP);
  gtk_widget_class_install_action (widget_class, "dialog.start", NULL, start);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("start-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, start_button);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, warning);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, warning_label);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, columns);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, scopes);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, agent_group);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, steps);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, challenges);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, refactors);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, reviews_spec);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, reviews_diff);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, jobs);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, max_fixes);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, stop_after);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, budget);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, name_zero);
  gtk_widget_class_bind_template_callback (widget_class, read_limit);
}

static void
tdad_start_dialog_init (TdadStartDialog *self)
{
  g_autoptr (GSimpleActionGroup) choices = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->target
      = g_simple_action_new_stateful ("target", G_VARIANT_TYPE_STRING, g_variant_new_string (""));
  g_action_map_add_action (G_ACTION_MAP (choices), G_ACTION (self->target));
  g_signal_connect_object (self->target, "notify::state", G_CALLBACK (on_target_changed), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "choice", G_ACTION_GROUP (choices));
}
