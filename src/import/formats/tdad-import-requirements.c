/* A requirement names a feature and its expected behaviour. A file holds one, or a list. */

#include "base/tdad-json.h"
#include "import/parsing/tdad-import-entries.h"
#include "import/parsing/tdad-import-fields.h"

static const TdadEntriesShape shape
    = { .id = "requirement", .known_by = "component", .title = "feature" };

static gboolean
is_requirement (JsonObject *json)
{
  return json != NULL
         && (json_object_has_member (json, "feature")
             || (json_object_has_member (json, "expected_behavior")
                 && tdad_field_find (json, TDAD_FIELD_TITLE) == NULL));
}

static TdadImportOutcome
read_requirements (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (TdadEntries) entries = tdad_entries_new (file, &shape, items);
  JsonArray *list = tdad_json_get_array (file->json, "features");
  JsonObject *first = tdad_json_length (list) > 0 ? tdad_json_object_at (list, 0) : NULL;
  gboolean has_list = json_object_has_member (file->json, "features");
  TdadEntryGroup none = { NULL };

  /* A feature that is split into `tasks` is a plan. */
  if (!is_requirement (has_list ? first : file->json)
      || (!has_list && tdad_json_get_array (file->json, "tasks") != NULL
          && !json_object_has_member (file->json, "expected_behavior")))
    return TDAD_IMPORT_OTHER_FORMAT;
  if (has_list)
    tdad_field_omit_others (file->json, "features", file->omissions);

  gboolean is_read = has_list ? tdad_entries_add_list (entries, list, none, error)
                              : tdad_entries_add (entries, file->json, none, error);
  return is_read ? tdad_entries_finish (entries, error) : TDAD_IMPORT_FAILED;
}

const TdadImportFormat tdad_import_requirements = {
  .name = "JSON",
  .named = TDAD_IMPORT_JSON_NAME,
  .found = "\\.json$",
  .is_json = TRUE,
  .read = read_requirements,
};
