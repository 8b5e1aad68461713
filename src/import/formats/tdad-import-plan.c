/* A plan, such as features.json, lists features with their ids, priorities and dependencies. */

#include "import/formats/tdad-import-format.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "import/formats/tdad-import-json.h"
#include "import/formats/tdad-plan-settings.h"
#include <glib/gi18n.h>

typedef struct {
  const char *file;
  GPtrArray *items;
  GHashTable *by_id;
} Plan;

static double
read_priority (JsonObject *json)
{
  static const char *const words[] = { "critical", "high", "medium", "low" };
  g_autofree char *text = tdad_import_json_dup_scalar (json_object_get_member (json, "priority"));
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
add_planned (JsonObject *json, gpointer data, GError **error)
{
  const Plan *plan = data;
  const char *status = tdad_json_get_string (json, "status");
  g_autofree char *name = NULL;
  g_autofree char *id = NULL;

  if (!tdad_import_json_require_text (json, "name", &name, error)
      || !tdad_import_json_read_text (json, "id", &id, error))
    return FALSE;
  if (id != NULL && g_hash_table_contains (plan->by_id, id))
    return tdad_fail_invalid (error, _("an earlier feature has the id “%s” too"), id);

  TdadImportItem *item = tdad_import_items_add (plan->items, plan->file, name, error);
  if (item == NULL)
    return FALSE;
  /* The id alone would make the first features of all plans one. */
  item->identity = g_strconcat ("plan/", id != NULL ? id : "", "/", item->title, NULL);
  item->id = g_strdup (id);
  item->priority = read_priority (json);
  item->is_said_done
      = status != NULL
        && g_regex_match_simple ("^(completed?|done|pass(ed|ing))$", status, G_REGEX_CASELESS, 0);
  item->description = tdad_import_json_dup_description (json, name, item, "test_cases", error);
  if (id != NULL)
    g_hash_table_insert (plan->by_id, g_steal_pointer (&id), item);
  return item->description != NULL
         && tdad_import_json_read_text (json, "category", &item->category, error)
         && tdad_import_json_check_list (json, "dependencies", error);
}

static gboolean
link_planned (JsonObject *json, TdadImportItem *item, GHashTable *by_id, GError **error)
{
  JsonArray *list = tdad_json_get_array (json, "dependencies");
  g_autoptr (GHashTable) linked = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < tdad_json_length (list); i++) {
    g_autofree char *id = tdad_import_json_dup_scalar (json_array_get_element (list, i));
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

static TdadImportOutcome
read_plan (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  gboolean was_list = FALSE;
  g_autoptr (JsonObject) json = tdad_import_json_parse (file, &was_list, error);
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  JsonArray *list = tdad_json_get_array (json, "features");
  guint first = items->len;

  if (json == NULL)
    return TDAD_IMPORT_FAILED;
  if (!json_object_has_member (json, "features")
      || (was_list && !g_str_has_suffix (file->shown, "features.json")))
    return TDAD_IMPORT_OTHER_FORMAT;
  if (!tdad_import_json_add_features (json, add_planned, &(Plan){ file->shown, items, by_id },
                                      error))
    return TDAD_IMPORT_FAILED;
  for (guint i = 0; i < tdad_json_length (list); i++)
    if (!link_planned (tdad_json_object_at (list, i), items->pdata[first + i], by_id, error))
      return TDAD_IMPORT_FAILED;
  return TDAD_IMPORT_READ;
}

const TdadImportFormat tdad_import_plan = {
  .endings = { ".json" },
  .read = read_plan,
  .take_settings = tdad_plan_take_settings,
};
