/* A feature list, such as feature_list.json or features.json. No tool owns this format, so its
 * features may be a list or an object by id, and may be grouped in phases or categories. */

#include "base/tdad-json.h"
#include "import/formats/tdad-plan-settings.h"
#include "import/parsing/tdad-import-entries.h"
#include "import/parsing/tdad-import-fields.h"
#include "import/parsing/tdad-import-pattern.h"

#define USUAL_NAME "(?i)(features|feature[_-]?list|prd)\\.json$"

static const TdadEntriesShape shape = { .id = "plan", .strict_links = "dependencies" };

/* The members that hold features, and those that hold groups of them; the likeliest first. */
static const char *const feature_lists[]
    = { "features", "feature_list", "featureList", "userStories", "user_stories",
        "stories",  "requirements", "tasks",       "items",       "tests",
        NULL };
static const char *const group_lists[]
    = { "categories", "phases", "modules", "epics", "milestones", "sprints", "groups", NULL };

typedef struct {
  const TdadImportFile *file;
  TdadEntries *entries;
  GPtrArray *items;
} Reader;

static gboolean add_all (const Reader *self, JsonNode *node, TdadEntryGroup group,
                         gboolean are_groups, GError **error);

static gboolean
holds_objects (JsonNode *node)
{
  if (node == NULL || tdad_field_is_empty (node))
    return FALSE;
  return JSON_NODE_HOLDS_OBJECT (node)
         || (JSON_NODE_HOLDS_ARRAY (node)
             && tdad_json_object_at (json_node_get_array (node), 0) != NULL);
}

static const char *
find_list (JsonObject *json, const char *const *names)
{
  while (*names != NULL && !holds_objects (json_object_get_member (json, *names)))
    names++;
  return *names;
}

/* A feature may have `tasks` or `tests` of its own, so only `features` makes any object a group. */
static const char *
find_members (JsonObject *json, gboolean is_group)
{
  const char *list = json != NULL ? find_list (json, feature_lists) : NULL;

  return is_group || list == feature_lists[0] ? list : NULL;
}

static gboolean
add_group (const Reader *self, JsonObject *json, const char *list, const char *key,
           TdadEntryGroup outer, GError **error)
{
  const char *name = tdad_field_find (json, TDAD_FIELD_TITLE);
  g_autoptr (GList) members = json_object_get_members (json);
  g_autoptr (GString) about = g_string_new (outer.description);

  name = name != NULL ? name : tdad_field_find (json, TDAD_FIELD_CATEGORY);
  for (GList *each = members; each != NULL; each = each->next)
    if (!g_str_equal (each->data, list) && g_strcmp0 (each->data, name) != 0)
      tdad_field_describe (about, each->data, json_object_get_member (json, each->data),
                           self->file->omissions);

  g_autofree char *title = name != NULL ? tdad_field_dup_text (json, name) : g_strdup (key);
  if (title == NULL)
    tdad_field_omit_others (json, list, self->file->omissions);

  guint n_before = self->items->len;
  if (!add_all (self, json_object_get_member (json, list),
                title != NULL ? (TdadEntryGroup){ title, about->str } : outer, FALSE, error))
    return FALSE;
  if (title != NULL && self->items->len == n_before)
    tdad_import_omit (self->file->omissions, TDAD_OMITTED_GROUP, title);
  return TRUE;
}

/* @key is its name in the object that holds it, or NULL in a list. */
static gboolean
add_one (const Reader *self, JsonNode *node, const char *key, TdadEntryGroup group,
         gboolean is_group, GError **error)
{
  JsonObject *json = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  const char *list = find_members (json, is_group);

  if (key != NULL && JSON_NODE_HOLDS_ARRAY (node))
    return add_all (self, node, (TdadEntryGroup){ key, group.description }, FALSE, error);
  if (list != NULL)
    return add_group (self, json, list, key, group, error);
  if (json != NULL && key != NULL && tdad_field_find (json, TDAD_FIELD_ID) == NULL)
    json_object_set_string_member (json, "id", key);
  return tdad_entries_add (self->entries, json, group, error);
}

static gboolean
add_all (const Reader *self, JsonNode *node, TdadEntryGroup group, gboolean are_groups,
         GError **error)
{
  JsonArray *list = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
  JsonObject *by_key = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  g_autoptr (GList) keys = by_key != NULL ? json_object_get_members (by_key) : NULL;

  for (guint i = 0; i < tdad_json_length (list); i++)
    if (!add_one (self, json_array_get_element (list, i), NULL, group, are_groups, error))
      return FALSE;
  for (GList *each = keys; each != NULL; each = each->next)
    if (!add_one (self, json_object_get_member (by_key, each->data), each->data, group, are_groups,
                  error))
      return FALSE;
  return TRUE;
}

static TdadImportOutcome
read_plan (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (TdadEntries) entries = tdad_entries_new (file, &shape, items);
  gboolean is_expected = file->is_named || tdad_import_matches (USUAL_NAME, file->shown);
  gboolean has_features = json_object_has_member (file->json, "features");
  const char *features = has_features ? "features" : find_list (file->json, feature_lists);
  const char *list = features != NULL ? features : find_list (file->json, group_lists);

  /* Much JSON in a folder has some list of objects. */
  if (list == NULL || (!is_expected && (file->is_bare_list || !has_features)))
    return TDAD_IMPORT_OTHER_FORMAT;
  tdad_field_omit_others (file->json, list, file->omissions);
  return add_all (&(Reader){ file, entries, items }, json_object_get_member (file->json, list),
                  (TdadEntryGroup){ NULL }, features == NULL, error)
             ? tdad_entries_finish (entries, error)
             : TDAD_IMPORT_FAILED;
}

const TdadImportFormat tdad_import_plan = {
  .name = "JSON",
  .named = TDAD_IMPORT_JSON_NAME,
  .found = "\\.json$",
  .places = { "feature_list.json", "feature-list.json", "features.json", ".tdd/features.json" },
  .is_json = TRUE,
  .read = read_plan,
  .take_settings = tdad_plan_take_settings,
};
