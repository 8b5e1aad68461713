#include "project/tdad-config-reader.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-problem.h"
#include <glib/gi18n.h>

#define REFUSE(problems, ...)                                                                      \
  tdad_problems_add (problems, TDAD_SEVERITY_ERROR, TDAD_CONFIG_FILE, __VA_ARGS__)

static void
warn_unknown (GPtrArray *problems, const char *name)
{
  tdad_problems_add (problems, TDAD_SEVERITY_WARNING, TDAD_CONFIG_FILE,
                     _("“%s” is not a setting, and is ignored"), name);
}

static gboolean
check_placeholders (GPtrArray *problems, const TdadConfigSetting *setting, const char *text)
{
  for (const char *open = strchr (text, '{'); open != NULL; open = strchr (open + 1, '{')) {
    g_autofree char *name = tdad_text_capture ("^(\\{\\w+\\})", open);

    if (name != NULL && !g_strv_contains (setting->placeholders, name)) {
      g_autofree char *known = g_strjoinv (", ", (GStrv)setting->placeholders);
      REFUSE (problems, _("“%s” has no placeholder %s; it takes %s"), setting->name, name, known);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
check_text (GPtrArray *problems, const TdadConfigSetting *setting, const char *text)
{
  const char *const *allowed = tdad_config_setting_get_choices (setting);

  if (text == NULL) {
    REFUSE (problems, _("“%s” takes text in double quotes"), setting->name);
    return FALSE;
  }
  if (allowed != NULL && !g_strv_contains (allowed, text)) {
    g_autofree char *choices = g_strjoinv (", ", (GStrv)allowed);
    REFUSE (problems, _("“%s” cannot be “%s”; it takes %s"), setting->name, text, choices);
    return FALSE;
  }
  return setting->placeholders == NULL || check_placeholders (problems, setting, text);
}

static void
read_text (GPtrArray *problems, const TdadConfigSetting *setting, JsonNode *value, char **field)
{
  const char *text = tdad_json_as_string (value);

  if (!check_text (problems, setting, text) || tdad_text_is_blank (text))
    return;
  g_free (*field);
  *field = g_strdup (text);
}

static void
read_number (GPtrArray *problems, const TdadConfigSetting *setting, JsonNode *value, guint *field)
{
  double number = tdad_json_is_number (value) ? json_node_get_double (value) : -1;

  if (number >= setting->min && number <= setting->max && number == (guint)number)
    *field = (guint)number;
  else
    REFUSE (problems, _("“%s” takes a whole number from %u to %u"), setting->name, setting->min,
            setting->max);
}

static void
read_switch (GPtrArray *problems, const TdadConfigSetting *setting, JsonNode *value,
             gboolean *field)
{
  if (json_node_get_value_type (value) == G_TYPE_BOOLEAN)
    *field = json_node_get_boolean (value);
  else
    REFUSE (problems, _("“%s” takes true or false"), setting->name);
}

static gboolean
check_object (GPtrArray *problems, const char *name, JsonNode *value)
{
  if (!JSON_NODE_HOLDS_OBJECT (value) && !JSON_NODE_HOLDS_NULL (value))
    REFUSE (problems, _("“%s” must be an object"), name);
  return JSON_NODE_HOLDS_OBJECT (value);
}

static void
read_list (GPtrArray *problems, const TdadConfigSetting *setting, JsonNode *value, GStrv *field)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();

  if (!JSON_NODE_HOLDS_ARRAY (value)) {
    REFUSE (problems, _("“%s” must be a list"), setting->name);
    return;
  }
  for (guint i = 0; i < tdad_json_length (json_node_get_array (value)); i++) {
    JsonNode *element = json_array_get_element (json_node_get_array (value), i);
    guint number = 0;

    if (setting->kind == TDAD_CONFIG_NUMBERS)
      read_number (problems, setting, element, &number);
    else if (check_text (problems, setting, tdad_json_as_string (element)))
      g_strv_builder_add (list, tdad_json_as_string (element));

    g_autofree char *decimal = number > 0 ? g_strdup_printf ("%u", number) : NULL;
    if (decimal != NULL)
      g_strv_builder_add (list, decimal);
  }
  g_strfreev (*field);
  *field = g_strv_builder_end (list);
}

static void
read_variables (GPtrArray *problems, const TdadConfigSetting *setting, JsonNode *value,
                GStrv *field)
{
  if (!check_object (problems, setting->name, value))
    return;
  if (*field == NULL)
    *field = g_new0 (char *, 1);

  g_autoptr (GList) names = json_object_get_members (json_node_get_object (value));
  for (GList *name = names; name != NULL; name = name->next) {
    const char *text = tdad_json_get_string (json_node_get_object (value), name->data);
    if (strchr (name->data, '=') != NULL)
      REFUSE (problems, _("“%s” cannot be a name in “%s”, because it contains “=”"),
              (char *)name->data, setting->name);
    else if (check_text (problems, setting, text))
      *field = g_environ_setenv (*field, name->data, text, TRUE);
  }
}

static void
read_setting (TdadConfig *self, GPtrArray *problems, const char *name, JsonNode *value)
{
  const TdadConfigSetting *setting = tdad_config_find_setting (name);

  if (setting == NULL)
    warn_unknown (problems, name);
  if (setting == NULL || JSON_NODE_HOLDS_NULL (value))
    return;

  gpointer field = G_STRUCT_MEMBER_P (self, setting->offset);
  switch (setting->kind) {
  case TDAD_CONFIG_TEXT:
    read_text (problems, setting, value, field);
    break;
  case TDAD_CONFIG_NUMBER:
    read_number (problems, setting, value, field);
    break;
  case TDAD_CONFIG_AMOUNT:
    if (tdad_json_is_number (value) && json_node_get_double (value) > 0)
      *(double *)field = json_node_get_double (value);
    else
      REFUSE (problems, _("“%s” takes a number above 0"), setting->name);
    break;
  case TDAD_CONFIG_SWITCH:
    read_switch (problems, setting, value, field);
    break;
  case TDAD_CONFIG_LIST:
  case TDAD_CONFIG_NUMBERS:
    read_list (problems, setting, value, field);
    break;
  case TDAD_CONFIG_VARIABLES:
    read_variables (problems, setting, value, field);
    break;
  }
}

static gboolean
is_web_address (const char *url)
{
  g_autoptr (GUri) uri = g_uri_parse (url, G_URI_FLAGS_NONE, NULL);

  return uri != NULL && !tdad_text_is_blank (g_uri_get_host (uri))
         && (g_str_equal (g_uri_get_scheme (uri), "http")
             || g_str_equal (g_uri_get_scheme (uri), "https"));
}

static void
read_server (TdadConfig *self, GPtrArray *problems, const char *name, JsonObject *json)
{
  static const char *const known[] = { "command", "url", "readyPath", NULL };
  g_autoptr (GList) members = json != NULL ? json_object_get_members (json) : NULL;
  const char *command = tdad_json_get_string (json, "command");
  const char *url = tdad_json_get_string (json, "url");
  const char *ready_path = tdad_json_get_string (json, "readyPath");

  for (GList *member = members; member != NULL; member = member->next) {
    g_autofree char *full_name = g_strjoin (".", "servers", name, member->data, NULL);
    if (!g_strv_contains (known, member->data))
      warn_unknown (problems, full_name);
  }
  if (tdad_text_is_blank (command) == tdad_text_is_blank (url)) {
    REFUSE (problems, _("the server “%s” needs either a “command” or a “url”"), name);
  } else if (tdad_text_is_blank (command) && !is_web_address (url)) {
    REFUSE (problems, _("the url of the server “%s” must be like http://localhost:3000"), name);
  } else {
    TdadServerConfig *server = g_new0 (TdadServerConfig, 1);
    server->name = g_strdup (name);
    server->command = tdad_text_is_blank (command) ? NULL : g_strdup (command);
    server->url = server->command != NULL ? NULL : g_strdup (url);
    server->ready_path = g_build_path ("/", "/", ready_path, NULL);
    g_ptr_array_add (self->servers, server);
  }
}

static gboolean
is_section (const char *name)
{
  g_autofree char *prefix = g_strconcat (name, ".", NULL);

  for (guint i = 0; i < tdad_config_n_settings; i++)
    if (g_str_has_prefix (tdad_config_settings[i].name, prefix))
      return TRUE;
  return g_str_equal (name, "servers");
}

static void
read_section (TdadConfig *self, GPtrArray *problems, const char *section, JsonObject *json)
{
  g_autoptr (GList) names = json_object_get_members (json);

  for (GList *name = names; name != NULL; name = name->next) {
    g_autofree char *full_name = g_strjoin (".", section, name->data, NULL);

    if (g_str_equal (section, "servers"))
      read_server (self, problems, name->data, tdad_json_get_object (json, name->data));
    else
      read_setting (self, problems, full_name, json_object_get_member (json, name->data));
  }
}

void
tdad_config_read (TdadConfig *self, GPtrArray *problems, JsonObject *json)
{
  g_autoptr (GList) names = json_object_get_members (json);

  if (tdad_json_get_number (json, "version", TDAD_CONFIG_VERSION) > TDAD_CONFIG_VERSION) {
    REFUSE (problems, "%s", _("a newer TDAD wrote this file; update TDAD to use it"));
    return;
  }
  for (GList *name = names; name != NULL; name = name->next) {
    JsonNode *value = json_object_get_member (json, name->data);

    if (!is_section (name->data)) {
      if (strchr (name->data, '.') != NULL)
        warn_unknown (problems, name->data);
      else if (!g_str_equal (name->data, "version"))
        read_setting (self, problems, name->data, value);
    } else if (check_object (problems, name->data, value)) {
      read_section (self, problems, name->data, json_node_get_object (value));
    }
  }
}
