/* A requirement names a feature and its expected behaviour. A file holds one, or a list. */

#include "import/formats/tdad-import-format.h"

#include "base/tdad-json.h"
#include "import/formats/tdad-import-json.h"

typedef struct {
  const char *file;
  GPtrArray *items;
} Reader;

static gboolean
is_requirement (JsonObject *json)
{
  return json != NULL
         && (json_object_has_member (json, "feature")
             || json_object_has_member (json, "expected_behavior"));
}

static gboolean
add_requirement (JsonObject *json, gpointer data, GError **error)
{
  const Reader *reader = data;
  g_autofree char *name = NULL;
  TdadImportItem *item = tdad_import_json_require_text (json, "feature", &name, error)
                             ? tdad_import_items_add (reader->items, reader->file, name, error)
                             : NULL;

  if (item == NULL || !tdad_import_json_read_text (json, "component", &item->category, error))
    return FALSE;
  item->identity = g_strconcat ("requirement/", item->category != NULL ? item->category : "", "/",
                                item->title, NULL);
  item->description
      = tdad_import_json_dup_description (json, name, item, "expected_behavior", error);
  return item->description != NULL;
}

static TdadImportOutcome
read_requirements (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (JsonObject) json = tdad_import_json_parse (file, NULL, error);
  JsonArray *list = tdad_json_get_array (json, "features");
  JsonObject *first = tdad_json_length (list) > 0 ? tdad_json_object_at (list, 0) : NULL;
  Reader reader = { file->shown, items };

  if (json == NULL)
    return TDAD_IMPORT_FAILED;

  gboolean has_list = json_object_has_member (json, "features");
  if (!is_requirement (has_list ? first : json))
    return TDAD_IMPORT_OTHER_FORMAT;

  gboolean is_read = has_list
                         ? tdad_import_json_add_features (json, add_requirement, &reader, error)
                         : add_requirement (json, &reader, error);
  return is_read ? TDAD_IMPORT_READ : TDAD_IMPORT_FAILED;
}

const TdadImportFormat tdad_import_requirements = {
  .endings = { ".json" },
  .read = read_requirements,
};
