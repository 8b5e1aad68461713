/* Ralph's prd.json lists user stories with their acceptance criteria. */

#include "base/tdad-json.h"
#include "import/parsing/tdad-import-entries.h"
#include "import/parsing/tdad-import-fields.h"

static const TdadEntriesShape shape = { .id = "ralph" };

static TdadImportOutcome
read_stories (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (TdadEntries) entries = tdad_entries_new (file, &shape, items);
  JsonArray *stories = tdad_json_get_array (file->json, "userStories");

  if (stories == NULL || json_object_has_member (file->json, "features"))
    return TDAD_IMPORT_OTHER_FORMAT;
  tdad_field_omit_others (file->json, "userStories", file->omissions);
  return tdad_entries_add_list (entries, stories, (TdadEntryGroup){ NULL }, error)
             ? tdad_entries_finish (entries, error)
             : TDAD_IMPORT_FAILED;
}

const TdadImportFormat tdad_import_ralph = {
  .name = "Ralph",
  .named = TDAD_IMPORT_JSON_NAME,
  .found = "/prd\\.json$",
  .places = { "prd.json", "ralph/prd.json", ".ralph/prd.json", "scripts/ralph/prd.json" },
  .is_json = TRUE,
  .read = read_stories,
};
