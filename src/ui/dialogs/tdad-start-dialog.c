#include "ui/dialogs/tdad-start-dialog.h"
#include "agent/tdad-preset.h"
#include "graph/tdad-lookup.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define PAGE_WIDTH 460
#define TALLEST_PAGE 560

struct _TdadStartDialog {
  AdwWindow parent_instance;
  GtkWidget *start_button;
  GtkScrolledWindow *scroller;
  AdwPreferencesGroup *scopes;
  AdwPreferencesGroup *agents;
  GSimpleAction *target; /* "" is the whole project */
  GSimpleAction *agent;  /* "" until there is one */
  char *own_agent;
};

G_DEFINE_FINAL_TYPE (TdadStartDialog, tdad_start_dialog, ADW_TYPE_WINDOW)

static guint chosen_signal;

static char *
dup_choice (GSimpleAction *action)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (action));

  return g_variant_dup_string (state, NULL);
}

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (TdadStartDialog) self = g_object_ref (TDAD_START_DIALOG (widget));
  g_autofree char *target = dup_choice (self->target);
  g_autofree char *agent = dup_choice (self->agent);

  gtk_window_close (GTK_WINDOW (self));
  g_signal_emit (self, chosen_signal, 0, *target ? target : NULL,
                 g_strcmp0 (agent, self->own_agent) != 0 ? agent : NULL);
}

static void
on_agent_changed (TdadStartDialog *self)
{
  g_autofree char *agent = dup_choice (self->agent);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.start", *agent != '\0');
}

static void
add_option (AdwPreferencesGroup *group, const char *action, const char *value, const char *title,
            const char *subtitle)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle, -1);
  GtkWidget *radio
      = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "action-target",
                      g_variant_new_string (value), "action-name", action, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "title-lines", 1,
                                    "subtitle", subtitle_markup, "subtitle-lines", 2, NULL);

  adw_action_row_add_prefix (row, radio);
  adw_action_row_set_activatable_widget (row, radio);
  adw_preferences_group_add (group, GTK_WIDGET (row));
}

static char *
describe_scope (const TdadNodeStatus *status)
{
  g_autofree char *counts = tdad_wording_dup_counts (status);

  if (status->node->kind == TDAD_NODE_FEATURE)
    return g_strdup (_("The selected feature"));
  return status->node->parent ? g_strdup_printf (_("Folder, %s"), counts) : g_strdup (counts);
}

static void
add_scope (TdadStartDialog *self, const TdadStatus *status, const TdadNode *node)
{
  g_autofree char *target = node->parent ? tdad_node_dup_target (node) : g_strdup ("");
  g_autofree char *title
      = node->parent ? tdad_wording_dup_title (node) : g_strdup (_("Whole Project"));
  g_autofree char *subtitle = describe_scope (tdad_status_get (status, node));

  add_option (self->scopes, "choice.target", target, title, subtitle);
}

static void
add_scopes (TdadStartDialog *self, TdadNavigator *navigator)
{
  const TdadStatus *status = tdad_navigator_get_status (navigator);

  add_scope (self, status, status->project->graph->root);
  if (tdad_navigator_get_folder (navigator)->parent)
    add_scope (self, status, tdad_navigator_get_folder (navigator));
  if (tdad_navigator_get_selected (navigator))
    add_scope (self, status, tdad_navigator_get_selected (navigator));
}

static char *
describe_agent (const TdadPreset *preset)
{
  if (preset->is_replay)
    return g_strdup (_("The tests, the browser and git are real"));
  return g_strjoinv (" ", preset->argv);
}

/* Only an agent that the project names is chosen beforehand. */
static void
add_agents (TdadStartDialog *self, const TdadProject *project)
{
  g_autoptr (GPtrArray) presets = tdad_preset_list_available (project);
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadPreset) own = tdad_preset_choose (project, NULL, &error);
  gboolean is_named = project->config->agent_preset || project->config->agent_command;

  for (guint i = 0; i < presets->len; i++) {
    const TdadPreset *preset = presets->pdata[i];
    g_autofree char *subtitle = describe_agent (preset);

    add_option (self->agents, "choice.agent", preset->id, preset->label, subtitle);
  }
  if (own) {
    self->own_agent = g_strdup (own->id);
    g_simple_action_set_state (self->agent, g_variant_new_string (own->id));
  } else if (is_named) {
    g_autofree char *markup = g_markup_escape_text (error->message, -1);

    adw_preferences_group_set_description (self->agents, markup);
  } else if (presets->len == 0) {
    adw_preferences_group_set_description (
        self->agents, _("No coding agent was found. Install one, such as Claude Code or Codex, or "
                        "set agent.command in .tdad/config.json."));
  }
}

GtkWindow *
tdad_start_dialog_new (GtkWindow *parent, TdadNavigator *navigator)
{
  TdadStartDialog *self = g_object_new (TDAD_TYPE_START_DIALOG, "transient-for", parent, NULL);

  add_scopes (self, navigator);
  add_agents (self, tdad_navigator_get_status (navigator)->project);
  on_agent_changed (self);
  tdad_look_fit_scroller (self->scroller, PAGE_WIDTH, TALLEST_PAGE);
  gtk_widget_grab_focus (self->start_button);
  return GTK_WINDOW (self);
}

static void
tdad_start_dialog_finalize (GObject *object)
{
  TdadStartDialog *self = TDAD_START_DIALOG (object);

  g_object_unref (self->target);
  g_object_unref (self->agent);
  g_free (self->own_agent);
  G_OBJECT_CLASS (tdad_start_dialog_parent_class)->finalize (object);
}

static void
tdad_start_dialog_class_init (TdadStartDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_start_dialog_finalize;
  chosen_signal = g_signal_new ("chosen", TDAD_TYPE_START_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "dialog.start", NULL, start);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("start-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, start_button);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, scopes);
  gtk_widget_class_bind_template_child (widget_class, TdadStartDialog, agents);
}

static GSimpleAction *
add_choice (GSimpleActionGroup *choices, const char *name)
{
  GSimpleAction *action
      = g_simple_action_new_stateful (name, G_VARIANT_TYPE_STRING, g_variant_new_string (""));

  g_action_map_add_action (G_ACTION_MAP (choices), G_ACTION (action));
  return action;
}

static void
tdad_start_dialog_init (TdadStartDialog *self)
{
  g_autoptr (GSimpleActionGroup) choices = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->target = add_choice (choices, "target");
  self->agent = add_choice (choices, "agent");
  g_signal_connect_object (self->agent, "notify::state", G_CALLBACK (on_agent_changed), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "choice", G_ACTION_GROUP (choices));
}
