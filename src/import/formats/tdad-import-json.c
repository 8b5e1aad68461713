#include "import/formats/tdad-import-json.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

char *
tdad_import_json_dup_scalar (JsonNode *node)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (node != NULL && tdad_json_is_number (node))
    return g_strdup (g_ascii_formatd (number, sizeof number, "%.15g", json_node_get_double (node)));
  if (node == NULL || tdad_text_is_blank (tdad_json_as_string (node)))
    return NULL;
  return g_strstrip (g_strdup (tdad_json_as_string (node)));
}

static JsonNode *
get_member (JsonObject *json, const char *name)
{
  JsonNode *node = json_object_get_member (json, name);

  return node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

gboolean
tdad_import_json_read_text (JsonObject *json, const char *name, char **text, GError **error)
{
  JsonNode *node = get_member (json, name);

  *text = tdad_import_json_dup_scalar (node);
  return node == NULL || *text != NULL || tdad_json_as_string (node) != NULL
         || tdad_fail_invalid (error, _("“%s” must be text"), name);
}

gboolean
tdad_import_json_require_text (JsonObject *json, const char *name, char **text, GError **error)
{
  return tdad_import_json_read_text (json, name, text, error)
         && (*text != NULL || tdad_fail_invalid (error, _("“%s” is missing or empty"), name));
}

gboolean
tdad_import_json_check_list (JsonObject *json, const char *name, GError **error)
{
  return get_member (json, name) == NULL || tdad_json_get_array (json, name) != NULL
         || tdad_fail_invalid (error, _("“%s” must be a list"), name);
}

char *
tdad_import_json_dup_description (JsonObject *json, const char *title, const TdadImportItem *item,
                                  const char *list_name, GError **error)
{
  JsonArray *list = tdad_json_get_array (json, list_name);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *given = NULL;

  if (!tdad_import_json_read_text (json, "description", &given, error)
      || !tdad_import_json_check_list (json, list_name, error))
    return NULL;
  if (g_str_has_suffix (item->title, "…") && !g_str_equal (item->title, title))
    g_string_append_printf (text, "%s\n\n", title);
  if (given != NULL)
    g_string_append_printf (text, "%s\n\n", given);
  if (tdad_json_length (list) > 0)
    g_string_append (text, "Expected behaviour:\n");
  for (guint i = 0; i < tdad_json_length (list); i++) {
    JsonObject *entry = tdad_json_object_at (list, i);
    g_autofree char *line = tdad_import_json_dup_scalar (
        entry != NULL ? get_member (entry, "description") : json_array_get_element (list, i));
    if (line == NULL) {
      tdad_fail_invalid (error, _("entry %u of “%s” has no description"), i + 1, list_name);
      return NULL;
    }
    g_string_append_printf (text, "- %s\n", line);
  }
  return tdad_text_with_lf (g_strchomp (text->str));
}

JsonObject *
tdad_import_json_parse (const TdadImportFile *file, gboolean *was_list, GError **error)
{
  gboolean is_list = file->text[strspn (file->text, " \t\r\n")] == '[';
  g_autofree char *wrapped
      = is_list ? g_strconcat ("{\"features\":", file->text, "\n}", NULL) : NULL;

  if (was_list != NULL)
    *was_list = is_list;
  return tdad_json_parse (is_list ? wrapped : file->text, error);
}

gboolean
tdad_import_json_add_features (JsonObject *json, TdadImportEntryFunc add, gpointer data,
                               GError **error)
{
  JsonArray *list = tdad_json_get_array (json, "features");

  if (!tdad_import_json_check_list (json, "features", error))
    return FALSE;
  if (tdad_json_length (list) == 0)
    return tdad_fail_invalid (error, "%s", _("it lists no features"));
  for (guint i = 0; i < tdad_json_length (list); i++) {
    JsonObject *entry = tdad_json_object_at (list, i);

    if (entry == NULL)
      return tdad_fail_invalid (error, _("feature %u is not an object"), i + 1);
    if (!add (entry, data, error)) {
      g_prefix_error (error, _("feature %u: "), i + 1);
      return FALSE;
    }
  }
  return TRUE;
}
