#include "ui/preferences/tdad-preferences.h"
#include "agent/tdad-preset.h"
#include "project/tdad-config-text.h"
#include "ui/preferences/tdad-checks-view.h"
#include "ui/preferences/tdad-doctor-view.h"
#include "ui/preferences/tdad-guard-page.h"
#include "ui/preferences/tdad-servers-view.h"
#include "ui/preferences/tdad-setting.h"
#include "ui/preferences/tdad-slack-preferences.h"
#include "ui/preferences/tdad-template-editor.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include "ui/tdad-toasts.h"
#include <glib/gi18n.h>

struct _TdadPreferences {
  AdwPreferencesWindow parent_instance;
  AdwComboRow *preset_row;
  AdwComboRow *tests_preset_row;
  AdwComboRow *protocol_row;
  AdwComboRow *permissions_row;
  AdwComboRow *landing_row;
  AdwComboRow *forge_row;
  AdwComboRow *runner_row;
  TdadServersView *servers;
  GtkListBox *checks;
  GtkListBox *templates;
  TdadDoctorView *doctor;
  AdwToast *refusal; /* the one showing, which the window owns */
  TdadGuardPage *guard;
  TdadSlackPreferences *slack;
  GPtrArray *settings;
  TdadNavigator *navigator;
  TdadDocuments *documents;
};

G_DEFINE_FINAL_TYPE (TdadPreferences, tdad_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
edit_template (GtkWidget *widget, const char *action, GVariant *index)
{
  TdadPreferences *self = TDAD_PREFERENCES (widget);

  gtk_window_present (tdad_template_editor_new (
      GTK_WINDOW (self), &tdad_templates_get_all ()[g_variant_get_uint32 (index)], self->navigator,
      self->documents));
}

static void
list_templates (TdadPreferences *self)
{
  const TdadTemplate *templates = tdad_templates_get_all ();

  for (guint i = 0; templates[i].name; i++) {
    AdwActionRow *row
        = tdad_rows_add (self->templates, _ (templates[i].title), _ (templates[i].purpose));

    tdad_row_set_action (row, "preferences.edit-template", g_variant_new_uint32 (i));
    adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
  }
}

static void
forget_refusal (TdadPreferences *self)
{
  self->refusal = NULL;
}

/* The toast for a refused value stays until the user enters another value. */
static void
on_written (TdadPreferences *self, const char *refusal)
{
  g_autofree char *markup = refusal ? g_markup_escape_text (refusal, -1) : NULL;

  if (self->refusal)
    adw_toast_dismiss (self->refusal);
  if (!markup)
    return;
  self->refusal = g_object_new (ADW_TYPE_TOAST, "title", markup, "timeout", 0, NULL);
  g_signal_connect_object (self->refusal, "dismissed", G_CALLBACK (forget_refusal), self,
                           G_CONNECT_SWAPPED);
  tdad_toasts_add_to_preferences (ADW_PREFERENCES_WINDOW (self), self->refusal);
}

/* The template names each setting's widget after it. */
static void
attach_settings (TdadPreferences *self, GtkWidget *widget)
{
  if (strchr (gtk_widget_get_name (widget), '.')) {
    TdadSetting *setting = tdad_setting_attach (widget, self->navigator);

    g_signal_connect_object (setting, "written", G_CALLBACK (on_written), self, G_CONNECT_SWAPPED);
    g_ptr_array_add (self->settings, setting);
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    attach_settings (self, child);
}

static const TdadRisk bypass = {
  .value = "bypass",
  .question = N_("Let Agents Run Anything?"),
  .warning = N_("Agents can run any command and change any file as you, without asking. "
                "Use this only in a container or a virtual machine."),
  .consent = N_("_Allow Anything"),
};

static void
offer_choices (TdadPreferences *self, GPtrArray *presets)
{
  tdad_setting_offer (self->preset_row, "", _("None"));
  tdad_setting_offer (self->tests_preset_row, "", _("Same as Coding Agent"));
  tdad_setting_offer (self->protocol_row, "", _("Standard"));
  tdad_setting_offer (self->protocol_row, "acp", _("ACP"));
  tdad_setting_offer (self->permissions_row, "", _("Only Allowed Commands"));
  tdad_setting_offer (self->permissions_row, "auto", _("Commands They Judge Safe"));
  tdad_setting_offer (self->permissions_row, bypass.value, _("Anything, Without Asking"));
  tdad_setting_warn_of (self->permissions_row, &bypass);
  tdad_setting_offer (self->landing_row, "branch", _("Commit to Your Branch"));
  tdad_setting_offer (self->landing_row, "pull-request", _("Open Pull Requests"));
  tdad_setting_offer (self->forge_row, "", _("Detect From Its Address"));
  tdad_setting_offer (self->forge_row, "github", "GitHub");
  tdad_setting_offer (self->forge_row, "gitlab", "GitLab");
  for (guint i = 0; i < presets->len; i++) {
    const TdadPreset *preset = presets->pdata[i];

    tdad_setting_offer (self->preset_row, preset->id, preset->label);
    tdad_setting_offer (self->tests_preset_row, preset->id, preset->label);
  }
  for (const char *const *runner = tdad_config_get_choices ("test.runner"); *runner; runner++)
    tdad_setting_offer (self->runner_row, *runner, *runner);
}

GtkWindow *
tdad_preferences_new (GtkWindow *parent, TdadNavigator *navigator, TdadDocuments *documents,
                      GPtrArray *presets, TdadSlackLink *slack_link)
{
  TdadPreferences *self = g_object_new (TDAD_TYPE_PREFERENCES, "transient-for", parent, NULL);

  self->navigator = g_object_ref (navigator);
  self->documents = g_object_ref (documents);
  self->settings = g_ptr_array_new_with_free_func (g_object_unref);
  offer_choices (self, presets);
  attach_settings (self, GTK_WIDGET (self));
  tdad_servers_view_bind (self->servers, navigator);
  tdad_checks_view_bind (self->checks, navigator);
  tdad_doctor_view_bind (self->doctor, navigator);
  tdad_guard_page_bind (self->guard, tdad_navigator_get_status (navigator)->project->root);
  tdad_slack_preferences_bind (self->slack, navigator, slack_link);
  list_templates (self);
  return GTK_WINDOW (self);
}

static void
tdad_preferences_dispose (GObject *object)
{
  TdadPreferences *self = TDAD_PREFERENCES (object);

  g_clear_pointer (&self->settings, g_ptr_array_unref);
  g_clear_object (&self->navigator);
  g_clear_object (&self->documents);
  G_OBJECT_CLASS (tdad_preferences_parent_class)->dispose (object);
}

static void
tdad_preferences_class_init (TdadPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_preferences_dispose;
  g_type_ensure (TDAD_TYPE_DOCTOR_VIEW);
  g_type_ensure (TDAD_TYPE_GUARD_PAGE);
  g_type_ensure (TDAD_TYPE_SERVERS_VIEW);
  g_type_ensure (TDAD_TYPE_SLACK_PREFERENCES);
  gtk_widget_class_install_action (widget_class, "preferences.edit-template", "u", edit_template);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("preferences"));
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, preset_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, tests_preset_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, protocol_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, permissions_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, landing_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, forge_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, runner_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, servers);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, checks);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, templates);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, doctor);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, guard);
  gtk_widget_class_bind_template_child (widget_class, TdadPreferences, slack);
}

static void
tdad_preferences_init (TdadPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
