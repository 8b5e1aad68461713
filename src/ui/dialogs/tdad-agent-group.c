#include "ui/dialogs/tdad-agent-group.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

struct _TdadAgentGroup {
  AdwPreferencesGroup parent_instance;
  AdwComboRow *agent_row;
  GtkStringList *agent_labels;
  GtkEditable *model_row;
  AdwActionRow *mode_row;
  GtkToggleButton *interactive;
  GtkToggleButton *unattended;
  AdwActionRow *sandbox_row;
  GtkSwitch *sandbox;
  AdwComboRow *permissions_row;
  GtkStringList *permission_labels;
  const TdadStartOffer *offer;
  guint first_preset;         /* its place in the list, after any prompt to choose */
  const char *permissions[3]; /* those in the list */
  gboolean wants_interactive;
  gboolean is_mode_picked;
};

G_DEFINE_FINAL_TYPE (TdadAgentGroup, tdad_agent_group, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

const TdadPreset *
tdad_agent_group_get_preset (TdadAgentGroup *self)
{
  guint place = adw_combo_row_get_selected (self->agent_row);

  if (place == GTK_INVALID_LIST_POSITION || place < self->first_preset)
    return NULL;
  return self->offer->presets->pdata[place - self->first_preset];
}

static gboolean
is_interactive (TdadAgentGroup *self)
{
  const TdadPreset *preset = tdad_agent_group_get_preset (self);

  return self->wants_interactive && (!preset || preset->has_interactive);
}

static const char *
get_permissions (TdadAgentGroup *self)
{
  guint place = adw_combo_row_get_selected (self->permissions_row);

  return !gtk_switch_get_active (self->sandbox) && place < G_N_ELEMENTS (self->permissions)
             ? self->permissions[place]
             : "list";
}

void
tdad_agent_group_read (TdadAgentGroup *self, TdadAutopilotOptions *options)
{
  const TdadPreset *preset = tdad_agent_group_get_preset (self);

  options->agent = preset ? preset->id : NULL;
  options->model = gtk_editable_get_text (self->model_row);
  options->interactive = is_interactive (self);
  options->permissions = get_permissions (self);
  options->without_sandbox = !gtk_switch_get_active (self->sandbox) && !self->offer->sandbox_off;
}

static const char *
describe_mode (TdadAgentGroup *self, const TdadPreset *preset)
{
  if (preset && !preset->has_interactive)
    return _("This agent has only one mode");
  if (!is_interactive (self))
    return _("The agent asks you nothing");
  return preset && !preset->has_interface ? _("The agent can ask you")
                                          : _("The agent shows its own interface");
}

static const char *
describe_permissions (TdadAgentGroup *self, const TdadPreset *preset)
{
  if (g_str_equal (get_permissions (self), "bypass"))
    return _("The agent runs anything, without asking");
  if (g_str_equal (get_permissions (self), "auto"))
    return _("Also commands that the agent judges safe");
  return !preset || preset->takes_allow_list ? self->offer->allowed
                                             : _("The agent follows its own settings");
}

static const char *
describe_sandbox (TdadAgentGroup *self)
{

  if (!gtk_switch_get_active (self->sandbox))
    return _("Off for this run");
  return self->offer->sandbox_fault
             ? _("The sandbox cannot start on this computer")
             : _("Agents may run any command, but cannot reach your other files");
}

static void
update (TdadAgentGroup *self)
{
  const TdadPreset *preset = tdad_agent_group_get_preset (self);

  gtk_toggle_button_set_active (is_interactive (self) ? self->interactive : self->unattended, TRUE);
  tdad_row_set_subtitle (self->mode_row, describe_mode (self, preset));
  tdad_row_set_subtitle (ADW_ACTION_ROW (self->permissions_row),
                         describe_permissions (self, preset));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->permissions_row),
                               describe_permissions (self, preset));
  if (!self->offer->sandbox_off)
    tdad_row_set_subtitle (self->sandbox_row, describe_sandbox (self));
  gtk_widget_set_visible (GTK_WIDGET (self->permissions_row),
                          !gtk_switch_get_active (self->sandbox));
  g_signal_emit (self, changed_signal, 0);
}

static void
offer_permissions (TdadAgentGroup *self, const TdadPreset *preset)
{
  const struct {
    const char *id, *label;
    gboolean is_offered;
  } modes[] = {
    { "list", !preset || preset->takes_allow_list ? _("Allowed Commands") : _("Standard"), TRUE },
    { "auto", _("Auto Mode"), preset && preset->has_auto_mode },
    { "bypass", _("Bypass"), preset && preset->has_bypass },
  };
  const char *labels[G_N_ELEMENTS (modes) + 1] = { NULL };
  guint count = 0;
  guint chosen = 0;

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++) {
    if (!modes[i].is_offered)
      continue;
    if (g_strcmp0 (self->offer->defaults->permissions, modes[i].id) == 0)
      chosen = count;
    self->permissions[count] = modes[i].id;
    labels[count++] = modes[i].label;
  }
  gtk_string_list_splice (self->permission_labels, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->permission_labels)),
                          labels);
  adw_combo_row_set_selected (self->permissions_row, chosen);
  gtk_widget_set_sensitive (GTK_WIDGET (self->permissions_row), count > 1);
}

static void
on_agent_changed (TdadAgentGroup *self)
{
  const TdadPreset *preset = tdad_agent_group_get_preset (self);
  const TdadAutopilotOptions *defaults = self->offer->defaults;
  const char *model = !preset                                        ? NULL
                      : g_strcmp0 (preset->id, defaults->agent) == 0 ? defaults->model
                                                                     : preset->model;

  tdad_row_set_subtitle (ADW_ACTION_ROW (self->agent_row),
                         preset && preset->is_replay
                             ? _("Replays recorded edits. The tests and git really run.")
                             : "");
  gtk_editable_set_text (self->model_row, model ? model : "");
  gtk_widget_set_sensitive (GTK_WIDGET (self->model_row), preset && preset->takes_model);
  gtk_widget_set_sensitive (GTK_WIDGET (self->mode_row), preset && preset->has_interactive);
  offer_permissions (self, preset);
  update (self);
}

static void
on_mode_picked (TdadAgentGroup *self, GtkToggleButton *button)
{
  self->is_mode_picked = TRUE;
  self->wants_interactive = button == self->interactive;
  update (self);
}

void
tdad_agent_group_suggest_mode (TdadAgentGroup *self, gboolean interactive)
{
  if (!self->is_mode_picked)
    self->wants_interactive = interactive;
  update (self);
}

static char *
describe_offer (const TdadStartOffer *offer)
{
  if (offer->agent_problem)
    return tdad_wording_dup_capitalized (offer->agent_problem);
  if (offer->presets->len == 0)
    return g_strdup (_("No coding agent was found. Install one, such as Claude Code or Codex, or "
                       "set a command in Preferences."));
  return offer->tests_agent ? g_strdup_printf (_("%s writes the tests."), offer->tests_agent)
                            : g_strdup ("");
}

static gboolean
has_id (gconstpointer preset, gconstpointer id)
{
  return g_strcmp0 (((const TdadPreset *)preset)->id, id) == 0;
}

void
tdad_agent_group_show (TdadAgentGroup *self, const TdadStartOffer *offer)
{
  g_autofree char *description = describe_offer (offer);
  g_autofree char *markup = g_markup_escape_text (description, -1);
  guint chosen = 0;

  self->offer = offer;
  adw_preferences_group_set_description (ADW_PREFERENCES_GROUP (self), markup);
  if (!g_ptr_array_find_with_equal_func (offer->presets, offer->defaults->agent, has_id, &chosen)) {
    gtk_string_list_append (self->agent_labels,
                            offer->presets->len > 0 ? _("Choose…") : _("None Found"));
    self->first_preset = 1;
  }
  for (guint i = 0; i < offer->presets->len; i++)
    gtk_string_list_append (self->agent_labels, ((TdadPreset *)offer->presets->pdata[i])->label);
  adw_combo_row_set_selected (self->agent_row, chosen);
  gtk_switch_set_active (self->sandbox, !offer->sandbox_off);
  gtk_widget_set_sensitive (GTK_WIDGET (self->sandbox_row), !offer->sandbox_off);
  if (offer->sandbox_off) {
    g_autofree char *cause = g_strdup_printf (_("Off, because %s"), offer->sandbox_off);

    tdad_row_set_subtitle (self->sandbox_row, cause);
  }
  on_agent_changed (self);
  g_signal_connect_object (self->agent_row, "notify::selected", G_CALLBACK (on_agent_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sandbox, "notify::active", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->permissions_row, "notify::selected", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
}

static void
tdad_agent_group_class_init (TdadAgentGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  changed_signal = g_signal_new ("changed", TDAD_TYPE_AGENT_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("agent-group"));
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, agent_row);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, agent_labels);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, model_row);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, mode_row);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, interactive);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, unattended);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, sandbox_row);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, sandbox);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, permissions_row);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentGroup, permission_labels);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_picked);
}

static void
tdad_agent_group_init (TdadAgentGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_row_limit_lines (ADW_ACTION_ROW (self->permissions_row), 0, 1);
}
