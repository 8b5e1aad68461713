#include "import/tdad-import-parts.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

/* Ids are numbers as often as text. NULL for anything else, and for blank text. */
static char *
dup_scalar (JsonNode *node)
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

/* A member of the wrong type is an error, since skipping it would lose what it says. */
static gboolean
read_text (JsonObject *json, const char *name, char **text, GError **error)
{
  JsonNode *node = get_member (json, name);

  *text = dup_scalar (node);
  return node == NULL || *text != NULL || tdad_json_as_string (node) != NULL
         || tdad_fail_invalid (error, _("“%s” must be text"), name);
}

static gboolean
require_text (JsonObject *json, const char *name, char **text, GError **error)
{
  return read_text (json, name, text, error)
         && (*text != NULL || tdad_fail_invalid (error, _("“%s” is missing or empty"), name));
}

static gboolean
check_list (JsonObject *json, const char *name, GError **error)
{
  return get_member (json, name) == NULL || tdad_json_get_array (json, name) != NULL
         || tdad_fail_invalid (error, _("“%s” must be a list"), name);
}

/* The description is what the spec's writer is told, so the behaviours go there. */
static char *
dup_description (JsonObject *json, const char *title, const TdadImportItem *item,
                 const char *list_name, GError **error)
{
  JsonArray *list = tdad_json_get_array (json, list_name);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *given = NULL;

  if (!read_text (json, "description", &given, error) || !check_list (json, list_name, error))
    return NULL;
  if (g_str_has_suffix (item->title, "…") && !g_str_equal (item->title, title))
    g_string_append_printf (text, "%s\n\n", title);
  if (given != NULL)
    g_string_append_printf (text, "%s\n\n", given);
  if (tdad_json_length (list) > 0)
    g_string_append (text, "Expected behaviour:\n");
  for (guint i = 0; i < tdad_json_length (list); i++) {
    JsonObject *entry = tdad_json_object_at (list, i);
    g_autofree char *line = dup_scalar (entry != NULL ? get_member (entry, "description")
                                                      : json_array_get_element (list, i));
    if (line == NULL) {
      tdad_fail_invalid (error, _("entry %u of “%s” has no description"), i + 1, list_name);
      return NULL;
    }
    g_string_append_printf (text, "- %s\n", line);
  }
  return tdad_text_with_lf (g_strchomp (text->str));
}

static double
read_priority (JsonObject *json)
{
  static const char *const words[] = { "critical", "high", "medium", "low" };
  g_autofree char *text = dup_scalar (get_member (json, "priority"));
  char *end = NULL;

  if (text == NULL)
    return G_MAXDOUBLE;
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return i;

  const char *digits = text + (g_ascii_tolower (text[0]) == 'p');
  double number = g_ascii_strtod (digits, &end);
  return end != digits ? number : G_MAXDOUBLE;
}

static gboolean
add_planned (const char *file, JsonObject *json, GPtrArray *items, GHashTable *by_id,
             GError **error)
{
  const char *status = tdad_json_get_string (json, "status");
  g_autofree char *name = NULL;
  g_autofree char *id = NULL;

  if (!require_text (json, "name", &name, error) || !read_text (json, "id", &id, error))
    return FALSE;
  if (id != NULL && g_hash_table_contains (by_id, id))
    return tdad_fail_invalid (error, _("an earlier feature has the id “%s” too"), id);

  TdadImportItem *item = tdad_import_items_add (items, file, name, error);
  if (item == NULL)
    return FALSE;
  /* The id alone would make the first features of all plans one. */
  item->identity = g_strconcat ("plan/", id != NULL ? id : "", "/", item->title, NULL);
  item->id = g_strdup (id);
  item->priority = read_priority (json);
  item->is_said_done
      = status != NULL
        && g_regex_match_simple ("^(completed?|done|pass(ed|ing))$", status, G_REGEX_CASELESS, 0);
  item->description = dup_description (json, name, item, "test_cases", error);
  if (id != NULL)
    g_hash_table_insert (by_id, g_steal_pointer (&id), item);
  return item->description != NULL && read_text (json, "category", &item->category, error)
         && check_list (json, "dependencies", error);
}

static gboolean
link_planned (JsonObject *json, TdadImportItem *item, GHashTable *by_id, GError **error)
{
  JsonArray *list = tdad_json_get_array (json, "dependencies");
  g_autoptr (GHashTable) linked = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < tdad_json_length (list); i++) {
    g_autofree char *id = dup_scalar (json_array_get_element (list, i));
    TdadImportItem *needed = id != NULL ? g_hash_table_lookup (by_id, id) : NULL;

    if (id == NULL)
      return tdad_fail_invalid (error, _("a dependency of “%s” is not an id"), item->title);
    if (needed == NULL)
      return tdad_fail_invalid (error, _("“%s” depends on “%s”, but no feature has that id"),
                                item->title, id);
    if (g_hash_table_add (linked, needed))
      g_ptr_array_add (item->needs, needed);
  }
  return TRUE;
}

static gboolean
add_requirement (const char *file, JsonObject *json, GPtrArray *items, GError **error)
{
  g_autofree char *name = NULL;
  TdadImportItem *item = require_text (json, "feature", &name, error)
                             ? tdad_import_items_add (items, file, name, error)
                             : NULL;

  if (item == NULL || !read_text (json, "component", &item->category, error))
    return FALSE;
  item->identity = g_strconcat ("requirement/", item->category != NULL ? item->category : "", "/",
                                item->title, NULL);
  item->description = dup_description (json, name, item, "expected_behavior", error);
  return item->description != NULL;
}

static gboolean
add_entries (const char *file, JsonArray *list, TdadImportShape shape, GPtrArray *items,
             GError **error)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint first = items->len;

  if (tdad_json_length (list) == 0)
    return tdad_fail_invalid (error, "%s", _("it lists no features"));
  for (guint i = 0; i < tdad_json_length (list); i++) {
    JsonObject *json = tdad_json_object_at (list, i);

    if (json == NULL)
      return tdad_fail_invalid (error, _("feature %u is not an object"), i + 1);
    if (shape == TDAD_IMPORT_PLAN ? !add_planned (file, json, items, by_id, error)
                                  : !add_requirement (file, json, items, error)) {
      g_prefix_error (error, _("feature %u: "), i + 1);
      return FALSE;
    }
  }
  for (guint i = 0; shape == TDAD_IMPORT_PLAN && i < tdad_json_length (list); i++)
    if (!link_planned (tdad_json_object_at (list, i), items->pdata[first + i], by_id, error))
      return FALSE;
  return TRUE;
}

static gboolean
is_requirement (JsonObject *json)
{
  return json != NULL
         && (json_object_has_member (json, "feature")
             || json_object_has_member (json, "expected_behavior"));
}

gboolean
tdad_import_parse_json (const char *file, const char *text, GPtrArray *items,
                        TdadImportShape *shape, GError **error)
{
  gboolean is_bare_list = text[strspn (text, " \t\r\n")] == '[';
  g_autofree char *wrapped
      = is_bare_list ? g_strconcat ("{\"features\":", text, "\n}", NULL) : NULL;
  g_autoptr (JsonObject) json = tdad_json_parse (is_bare_list ? wrapped : text, error);
  JsonArray *list = tdad_json_get_array (json, "features");
  JsonObject *first = tdad_json_length (list) > 0 ? tdad_json_object_at (list, 0) : NULL;

  *shape = TDAD_IMPORT_UNKNOWN;
  if (json == NULL)
    return FALSE;
  if (!json_object_has_member (json, "features")) {
    if (is_requirement (json))
      *shape = TDAD_IMPORT_REQUIREMENTS;
    return *shape == TDAD_IMPORT_UNKNOWN || add_requirement (file, json, items, error);
  }
  if (is_requirement (first))
    *shape = TDAD_IMPORT_REQUIREMENTS;
  else if (!is_bare_list || g_str_has_suffix (file, "features.json"))
    *shape = TDAD_IMPORT_PLAN;
  return *shape == TDAD_IMPORT_UNKNOWN
         || (check_list (json, "features", error)
             && add_entries (file, list, *shape, items, error));
}
