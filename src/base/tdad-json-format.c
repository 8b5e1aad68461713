#include "base/tdad-json-format.h"

#include "base/tdad-json.h"
#include <math.h>

/* JsonGenerator puts a space before each colon and prints 0.1 as 0.10000000000000001, which would
 * change every line of a file that the VS Code extension wrote. */

static void append_node (GString *out, JsonNode *node, int depth);

static void
append_string (GString *out, const char *text)
{
  static const char plain[] = "\"\\\b\f\n\r\t";
  static const char escaped[] = "\"\\bfnrt";

  g_string_append_c (out, '"');
  for (const char *p = text; *p != '\0'; p++) {
    const char *special = (guchar)*p < ' ' || *p == '"' || *p == '\\' ? strchr (plain, *p) : NULL;
    if (special != NULL)
      g_string_append_printf (out, "\\%c", escaped[special - plain]);
    else if ((guchar)*p < ' ')
      g_string_append_printf (out, "\\u%04x", *p);
    else
      g_string_append_c (out, *p);
  }
  g_string_append_c (out, '"');
}

/* The shortest form that reads back as the same number. */
static void
append_double (GString *out, double number)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char text[G_ASCII_DTOSTR_BUF_SIZE] = "null";

  for (guint i = 0; isfinite (number) && i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], number), NULL) == number)
      break;
  g_string_append (out, text);
}

static void
start_line (GString *out, gboolean after_comma, int depth)
{
  g_string_append (out, after_comma ? ",\n" : "\n");
  for (int i = 0; i < depth; i++)
    g_string_append (out, "  ");
}

static void
append_object (GString *out, JsonObject *object, int depth)
{
  g_autoptr (GList) names = json_object_get_members (object);

  g_string_append_c (out, '{');
  for (GList *name = names; name != NULL; name = name->next) {
    start_line (out, name != names, depth + 1);
    append_string (out, name->data);
    g_string_append (out, ": ");
    append_node (out, json_object_get_member (object, name->data), depth + 1);
  }
  if (names != NULL)
    start_line (out, FALSE, depth);
  g_string_append_c (out, '}');
}

static void
append_array (GString *out, JsonArray *array, int depth)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < json_array_get_length (array); i++) {
    start_line (out, i > 0, depth + 1);
    append_node (out, json_array_get_element (array, i), depth + 1);
  }
  if (json_array_get_length (array) > 0)
    start_line (out, FALSE, depth);
  g_string_append_c (out, ']');
}

static void
append_node (GString *out, JsonNode *node, int depth)
{
  GType type = json_node_get_value_type (node);

  if (type == JSON_TYPE_OBJECT)
    append_object (out, json_node_get_object (node), depth);
  else if (type == JSON_TYPE_ARRAY)
    append_array (out, json_node_get_array (node), depth);
  else if (type == G_TYPE_STRING)
    append_string (out, json_node_get_string (node));
  else if (type == G_TYPE_INT64)
    g_string_append_printf (out, "%" G_GINT64_FORMAT, json_node_get_int (node));
  else if (type == G_TYPE_DOUBLE)
    append_double (out, json_node_get_double (node));
  else if (type == G_TYPE_BOOLEAN)
    g_string_append (out, json_node_get_boolean (node) ? "true" : "false");
  else
    g_string_append (out, "null");
}

char *
tdad_json_format (JsonObject *object)
{
  GString *out = g_string_new (NULL);

  append_object (out, object, 0);
  return g_string_free (out, FALSE);
}

char *
tdad_json_format_value (JsonNode *value)
{
  GString *out = g_string_new (NULL);

  append_node (out, value, 0);
  return g_string_free (out, FALSE);
}

char *
tdad_json_quote (const char *text)
{
  GString *out = g_string_new (NULL);

  append_string (out, text);
  return g_string_free (out, FALSE);
}
