/* Task Master's tasks.json has a list of tasks for each tag, or in older versions just one list. A
 * task's subtasks are part of its description. */

#include "base/tdad-json.h"
#include "import/parsing/tdad-import-entries.h"
#include "import/parsing/tdad-import-fields.h"

#define MAIN_TAG "master"

/* Editors and build tools have a tasks.json too. */
static gboolean
has_tasks (JsonObject *json)
{
  JsonArray *tasks = tdad_json_get_array (json, "tasks");
  JsonObject *first = tdad_json_length (tasks) > 0 ? tdad_json_object_at (tasks, 0) : NULL;

  return tdad_json_get_string (first, "title") != NULL && json_object_has_member (first, "id");
}

/* Ids count within a tag. */
static TdadImportOutcome
read_tag (const TdadImportFile *file, const char *tag, JsonObject *json, GPtrArray *items,
          GError **error)
{
  g_autofree char *id = g_strconcat ("task-master/", tag, NULL);
  TdadEntriesShape shape = { .id = id, .has_subtasks = TRUE };
  g_autoptr (TdadEntries) entries = tdad_entries_new (file, &shape, items);
  TdadEntryGroup group = { g_str_equal (tag, MAIN_TAG) ? NULL : tag, NULL };

  tdad_field_omit_others (json, "tasks", file->omissions);
  return tdad_entries_add_list (entries, tdad_json_get_array (json, "tasks"), group, error)
             ? tdad_entries_finish (entries, error)
             : TDAD_IMPORT_FAILED;
}

static TdadImportOutcome
read_tasks (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (GList) tags = json_object_get_members (file->json);
  gboolean has_tags = FALSE;

  if (json_object_has_member (file->json, "features"))
    return TDAD_IMPORT_OTHER_FORMAT;
  for (GList *tag = tags; tag != NULL; tag = tag->next)
    has_tags |= has_tasks (tdad_json_get_object (file->json, tag->data));
  if (!has_tags)
    return has_tasks (file->json) ? read_tag (file, MAIN_TAG, file->json, items, error)
                                  : TDAD_IMPORT_OTHER_FORMAT;
  for (GList *tag = tags; tag != NULL; tag = tag->next) {
    JsonObject *json = tdad_json_get_object (file->json, tag->data);
    JsonArray *tasks = tdad_json_get_array (json, "tasks");

    if (tasks == NULL)
      tdad_import_omit (file->omissions, TDAD_OMITTED_FIELD, tag->data);
    if (tdad_json_length (tasks) > 0
        && read_tag (file, tag->data, json, items, error) == TDAD_IMPORT_FAILED) {
      g_prefix_error (error, "%s: ", (char *)tag->data);
      return TDAD_IMPORT_FAILED;
    }
  }
  return TDAD_IMPORT_READ;
}

const TdadImportFormat tdad_import_task_master = {
  .name = "Task Master",
  .named = TDAD_IMPORT_JSON_NAME,
  .found = "/tasks\\.json$",
  .places = { ".taskmaster/tasks/tasks.json", "tasks/tasks.json" },
  .is_json = TRUE,
  .read = read_tasks,
};
