#include "project/tdad-config-text.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>
#include <math.h>

static char *
join_words (GStrv words)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; words != NULL && words[i] != NULL; i++) {
    g_autofree char *quoted = g_shell_quote (words[i]);
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            strpbrk (words[i], " \t\n'\"\\#") != NULL ? quoted : words[i]);
  }
  return g_string_free (text, FALSE);
}

static char *
format_amount (double amount)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (amount > 0 ? g_ascii_formatd (text, sizeof text, "%.15g", amount) : "");
}

char *
tdad_config_dup_text (const TdadConfig *self, const char *name)
{
  const TdadConfigSetting *setting = tdad_config_find_setting (name);

  g_return_val_if_fail (setting != NULL, NULL);
  if (setting->kind == TDAD_CONFIG_NUMBER)
    return g_strdup_printf ("%u", G_STRUCT_MEMBER (guint, self, setting->offset));
  if (setting->kind == TDAD_CONFIG_AMOUNT)
    return format_amount (G_STRUCT_MEMBER (double, self, setting->offset));
  if (setting->kind == TDAD_CONFIG_SWITCH)
    return g_strdup (G_STRUCT_MEMBER (gboolean, self, setting->offset) ? "true" : "false");
  if (setting->kind == TDAD_CONFIG_TEXT)
    return g_strconcat ("", G_STRUCT_MEMBER (char *, self, setting->offset), NULL);
  return join_words (G_STRUCT_MEMBER (GStrv, self, setting->offset));
}

const char *const *
tdad_config_get_choices (const char *name)
{
  const TdadConfigSetting *setting = tdad_config_find_setting (name);

  return setting != NULL ? tdad_config_setting_get_choices (setting) : NULL;
}

static JsonNode *
parse_words (const TdadConfigSetting *setting, const char *text, GError **error)
{
  g_autoptr (JsonArray) list = json_array_new ();
  g_autoptr (JsonObject) variables = json_object_new ();
  g_auto (GStrv) words = NULL;

  if (!tdad_text_is_blank (text) && !g_shell_parse_argv (text, NULL, &words, error))
    return NULL;
  for (guint i = 0; words != NULL && words[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (words[i], "=", 2);
    gint64 number = 0;

    if (setting->kind == TDAD_CONFIG_NUMBERS
        && g_ascii_string_to_signed (words[i], 10, 0, G_MAXINT, &number, NULL)) {
      json_array_add_int_element (list, number);
    } else if (setting->kind != TDAD_CONFIG_VARIABLES) {
      json_array_add_string_element (list, words[i]);
    } else if (g_strv_length (pair) == 2 && *pair[0] != '\0') {
      json_object_set_string_member (variables, pair[0], pair[1]);
    } else {
      tdad_fail_invalid (error, _("“%s” must be like NAME=value"), words[i]);
      return NULL;
    }
  }
  return setting->kind != TDAD_CONFIG_VARIABLES
             ? json_node_init_array (json_node_alloc (), list)
             : json_node_init_object (json_node_alloc (), variables);
}

static gboolean
parse_amount (const char *text, double *amount)
{
  char *end = NULL;

  *amount = g_strtod (text, &end);
  return tdad_text_is_blank (end) && isfinite (*amount);
}

JsonNode *
tdad_config_parse_text (const char *name, const char *text, GError **error)
{
  const TdadConfigSetting *setting = tdad_config_find_setting (name);
  gint64 number = 0;
  double amount = 0;

  g_return_val_if_fail (setting != NULL, NULL);
  if (setting->kind == TDAD_CONFIG_LIST || setting->kind == TDAD_CONFIG_NUMBERS
      || setting->kind == TDAD_CONFIG_VARIABLES)
    return parse_words (setting, text, error);
  if (tdad_text_is_blank (text))
    return json_node_new (JSON_NODE_NULL);
  if (setting->kind == TDAD_CONFIG_NUMBER
      && g_ascii_string_to_signed (text, 10, 0, G_MAXINT, &number, NULL))
    return json_node_init_int (json_node_alloc (), number);
  if (setting->kind == TDAD_CONFIG_AMOUNT && parse_amount (text, &amount))
    return json_node_init_double (json_node_alloc (), amount);
  if (setting->kind == TDAD_CONFIG_SWITCH
      && (g_str_equal (text, "true") || g_str_equal (text, "false")))
    return json_node_init_boolean (json_node_alloc (), g_str_equal (text, "true"));
  return json_node_init_string (json_node_alloc (), text);
}
