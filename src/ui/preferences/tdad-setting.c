#include "ui/preferences/tdad-setting.h"
#include "edit/tdad-settings.h"
#include "project/tdad-config-text.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-field.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define VALUES_KEY "tdad-values"
#define RISK_KEY "tdad-risk"

struct _TdadSetting {
  GObject parent_instance;
  GtkWidget *widget;
  TdadNavigator *navigator;
  GStrv name; /* the setting, then a switch's member */
  char *stored;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (TdadSetting, tdad_setting, G_TYPE_OBJECT)

static guint written_signal;

static GPtrArray *
get_values (gpointer row)
{
  return g_object_get_data (row, VALUES_KEY);
}

void
tdad_setting_offer (AdwComboRow *row, const char *value, const char *label)
{
  if (!get_values (row))
    g_object_set_data_full (G_OBJECT (row), VALUES_KEY, g_ptr_array_new_with_free_func (g_free),
                            (GDestroyNotify)g_ptr_array_unref);
  g_ptr_array_add (get_values (row), g_strdup (value));
  gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (row)), label);
}

/* A value that is not on offer, such as an agent that is not installed, still shows. */
static void
choose (AdwComboRow *row, const char *value)
{
  guint index = get_values (row)->len;

  if (!g_ptr_array_find_with_equal_func (get_values (row), value, g_str_equal, &index))
    tdad_setting_offer (row, value, value);
  adw_combo_row_set_selected (row, index);
}

static void
show_stored (TdadSetting *self)
{
  g_auto (GStrv) members = g_strsplit (self->stored, " ", -1);

  self->is_showing = TRUE;
  if (GTK_IS_SWITCH (self->widget))
    gtk_switch_set_active (
        GTK_SWITCH (self->widget),
        g_strv_contains ((const char *const *)members, self->name[1] ? self->name[1] : "true"));
  else if (GTK_IS_SPIN_BUTTON (self->widget))
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->widget), g_ascii_strtod (self->stored, NULL));
  else if (ADW_IS_COMBO_ROW (self->widget))
    choose (ADW_COMBO_ROW (self->widget), self->stored);
  else
    tdad_field_follow (tdad_field_get_for (self->widget), self->stored);
  self->is_showing = FALSE;
}

static TdadProject *
get_project (TdadSetting *self)
{
  return tdad_navigator_get_status (self->navigator)->project;
}

static void
follow (TdadSetting *self)
{
  g_autofree char *before = g_steal_pointer (&self->stored);

  self->stored = tdad_config_dup_text (get_project (self)->config, self->name[0]);
  if (g_strcmp0 (before, self->stored) != 0)
    show_stored (self);
}

static gpointer
write_setting (const TdadBackgroundCall *call, GError **error)
{
  if (call->detail)
    tdad_settings_write_member (call->project->root, call->name, call->detail, call->option, error);
  else
    tdad_settings_write (call->project->root, call->name, call->text, error);
  return NULL;
}

/* A refused text stays in its field, so that the user can correct it. Other widgets return to the
 * stored value. */
static void
on_written (gpointer owner, TdadBackgroundCall *call)
{
  TdadSetting *self = owner;

  if (ADW_IS_ENTRY_ROW (self->widget))
    tdad_look_set_class (self->widget, "error", call->error != NULL);
  else if (call->error)
    show_stored (self);
  g_signal_emit (self, written_signal, 0, call->error ? call->error->message : NULL);
}

static void
store (TdadSetting *self, const char *text)
{
  if (!self->is_showing)
    tdad_background_call_start (self,
                                &(TdadBackgroundCall){ .work = write_setting,
                                                       .done = on_written,
                                                       .is_in_turn = TRUE,
                                                       .project = get_project (self),
                                                       .name = self->name[0],
                                                       .text = text,
                                                       .detail = self->name[1],
                                                       .option = g_str_equal (text, "true") });
}

static void
on_switched (TdadSetting *self)
{
  store (self, gtk_switch_get_active (GTK_SWITCH (self->widget)) ? "true" : "false");
}

static void
on_spun (TdadSetting *self, GtkSpinButton *button)
{
  g_autofree char *text = g_strdup_printf ("%d", gtk_spin_button_get_value_as_int (button));

  store (self, text);
}

void
tdad_setting_warn_of (AdwComboRow *row, const TdadRisk *risk)
{
  g_object_set_data (G_OBJECT (row), RISK_KEY, (gpointer)risk);
}

static const TdadRisk *
get_risk (TdadSetting *self)
{
  return g_object_get_data (G_OBJECT (self->widget), RISK_KEY);
}

static void
on_risk_answered (TdadSetting *self, const char *response)
{
  if (g_str_equal (response, "accept"))
    store (self, get_risk (self)->value);
  else
    show_stored (self);
}

static void
ask_about_risk (TdadSetting *self)
{
  const TdadRisk *risk = get_risk (self);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (self->widget)), _ (risk->question), _ (risk->warning)));

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "accept", _ (risk->consent),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_risk_answered), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_chosen (TdadSetting *self)
{
  guint index = adw_combo_row_get_selected (ADW_COMBO_ROW (self->widget));
  GPtrArray *values = get_values (self->widget);
  const TdadRisk *risk = get_risk (self);

  if (index >= values->len)
    return;

  gboolean is_risky = risk && g_str_equal (values->pdata[index], risk->value);
  if (risk) {
    tdad_look_set_class (self->widget, "risky", is_risky);
    adw_action_row_set_subtitle (ADW_ACTION_ROW (self->widget), is_risky ? _ (risk->warning) : "");
  }
  if (is_risky && !self->is_showing)
    ask_about_risk (self);
  else
    store (self, values->pdata[index]);
}

static void
listen_to (TdadSetting *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

TdadSetting *
tdad_setting_attach (GtkWidget *widget, TdadNavigator *navigator)
{
  TdadSetting *self = g_object_new (TDAD_TYPE_SETTING, NULL);

  self->widget = widget;
  self->navigator = g_object_ref (navigator);
  self->name = g_strsplit (gtk_widget_get_name (widget), ":", 2);
  if (GTK_IS_SWITCH (widget))
    listen_to (self, widget, "notify::active", G_CALLBACK (on_switched));
  else if (GTK_IS_SPIN_BUTTON (widget))
    listen_to (self, widget, "value-changed", G_CALLBACK (on_spun));
  else if (ADW_IS_COMBO_ROW (widget))
    listen_to (self, widget, "notify::selected", G_CALLBACK (on_chosen));
  else
    listen_to (self, tdad_field_attach (widget), "committed", G_CALLBACK (store));
  /* GTK reads a typed number only on Enter or when the focus leaves, and closing does neither. */
  if (GTK_IS_SPIN_BUTTON (widget))
    g_signal_connect (widget, "unmap", G_CALLBACK (gtk_spin_button_update), NULL);
  listen_to (self, navigator, "changed", G_CALLBACK (follow));
  follow (self);
  return self;
}

static void
tdad_setting_finalize (GObject *object)
{
  TdadSetting *self = TDAD_SETTING (object);

  g_object_unref (self->navigator);
  g_strfreev (self->name);
  g_free (self->stored);
  G_OBJECT_CLASS (tdad_setting_parent_class)->finalize (object);
}

static void
tdad_setting_class_init (TdadSettingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_setting_finalize;
  written_signal = g_signal_new ("written", TDAD_TYPE_SETTING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tdad_setting_init (TdadSetting *self)
{
}
