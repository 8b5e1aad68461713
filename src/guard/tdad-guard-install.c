#include "guard/tdad-guard-install.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "guard/tdad-hook-entries.h"
#include "guard/tdad-hook-place.h"
#include "guard/tdad-settings-file.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* The rules that we added to each agent's allow-list. */
#define ADDED_RULES_FILE TDAD_GUARD_FOLDER "/added-rules.json"
#define ADDED_RULES_VERSION 1
#define PLUGIN_MARK "// TDAD's guard"

gboolean
tdad_guard_can_allow (const TdadDialect *dialect)
{
  return dialect->allow.rule != NULL;
}

gboolean
tdad_guard_is_installed (const char *root, const TdadDialect *dialect)
{
  g_autofree char *text = tdad_file_read_text (root, dialect->settings_file, NULL);

  if (text == NULL || dialect->plugin != NULL)
    return text != NULL && g_str_has_prefix (text, PLUGIN_MARK);

  g_autoptr (JsonObject) json = tdad_json_parse (text, NULL);
  return tdad_hook_entries_have_ours (tdad_json_get_array (tdad_json_get_object (json, "hooks"),
                                                           dialect->events[TDAD_HOOK_BEFORE_TOOL]),
                                      dialect);
}

static gboolean
install_plugin (const char *root, const TdadDialect *dialect, const char *program,
                gboolean *changed, GError **error)
{
  g_autofree char *old = tdad_file_read_text (root, dialect->settings_file, NULL);
  g_autofree char *plugin = tdad_hook_entries_dup_plugin (dialect, program);

  if (tdad_file_exists (root, dialect->settings_file) && !tdad_guard_is_installed (root, dialect))
    return tdad_fail_invalid (error, _("%s was left alone: TDAD did not write this file"),
                              dialect->settings_file);
  *changed = g_strcmp0 (old, plugin) != 0;
  return tdad_file_write_text (root, dialect->settings_file, plugin, error);
}

static gboolean
has_equal (JsonArray *array, JsonNode *node)
{
  for (guint i = 0; i < tdad_json_length (array); i++)
    if (json_node_equal (json_array_get_element (array, i), node))
      return TRUE;
  return FALSE;
}

static gboolean
add_hooks (TdadSettingsFile *file, const TdadDialect *dialect, const char *program, GError **error)
{
  if (dialect->has_flat_settings && !json_object_has_member (file->json, "version"))
    json_object_set_int_member (file->json, "version", 1);

  JsonObject *hooks = tdad_settings_file_ensure_object (file, file->json, "hooks", error);
  for (TdadHookEvent event = 0; hooks != NULL && event < TDAD_N_HOOK_EVENTS; event++) {
    if (dialect->events[event] == NULL)
      continue;

    JsonArray *entries
        = tdad_settings_file_ensure_array (file, hooks, dialect->events[event], error);
    g_autoptr (JsonObject) entry = tdad_hook_entry_new (dialect, event, program);
    g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), entry);
    if (entries == NULL)
      return FALSE;
    if (!has_equal (entries, node)) {
      tdad_hook_entries_remove_ours (entries, dialect);
      json_array_add_element (entries, g_steal_pointer (&node));
    }
  }
  return hooks != NULL;
}

static gboolean
add_rules (TdadSettingsFile *file, const TdadDialect *dialect, const char *const *commands,
           GError **error)
{
  JsonObject *section
      = tdad_settings_file_ensure_object (file, file->json, dialect->allow.section, error);
  JsonArray *list = section != NULL ? tdad_settings_file_ensure_array (file, section,
                                                                       dialect->allow.list, error)
                                    : NULL;
  g_autoptr (TdadSettingsFile) added
      = list != NULL ? tdad_settings_file_open (file->root, ADDED_RULES_FILE, error) : NULL;

  if (added == NULL)
    return FALSE;
  json_object_set_int_member (added->json, "version", ADDED_RULES_VERSION);
  for (; *commands != NULL; commands++) {
    g_autofree char *rule = tdad_text_fill (dialect->allow.rule, "command", *commands, NULL);
    g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), rule);

    if (!has_equal (list, node)) {
      json_array_add_string_element (list, rule);
      json_array_add_string_element (tdad_json_ensure_array (added->json, dialect->id), rule);
    }
  }
  return tdad_guard_make_folder (file->root, error) && tdad_settings_file_save (added, error);
}

gboolean
tdad_guard_install (const char *root, const TdadDialect *dialect, const char *const *commands,
                    gboolean *changed, GError **error)
{
  g_autofree char *program = tdad_hook_entries_dup_program ();
  gboolean unused = FALSE;

  changed = changed != NULL ? changed : &unused;
  if (dialect->plugin != NULL)
    return install_plugin (root, dialect, program, changed, error);

  g_autoptr (TdadSettingsFile) file = tdad_settings_file_open (root, dialect->settings_file, error);
  if (file == NULL || !add_hooks (file, dialect, program, error)
      || (commands != NULL && tdad_guard_can_allow (dialect)
          && !add_rules (file, dialect, commands, error)))
    return FALSE;
  *changed = tdad_settings_file_has_changed (file);
  return tdad_settings_file_save (file, error);
}

/* Only after taking something out of @list: what the user left empty stays. */
static void
prune (JsonObject *json, const char *section, const char *list)
{
  JsonObject *object = tdad_json_get_object (json, section);

  if (tdad_json_length (tdad_json_get_array (object, list)) == 0)
    json_object_remove_member (object, list);
  if (json_object_get_size (object) == 0)
    json_object_remove_member (json, section);
}

static void
remove_hooks (JsonObject *json, const TdadDialect *dialect)
{
  for (TdadHookEvent event = 0; event < TDAD_N_HOOK_EVENTS; event++) {
    const char *name = dialect->events[event];

    if (name != NULL
        && tdad_hook_entries_remove_ours (
            tdad_json_get_array (tdad_json_get_object (json, "hooks"), name), dialect))
      prune (json, "hooks", name);
  }
}

static void
remove_rules (JsonObject *json, const TdadDialect *dialect, JsonArray *added)
{
  const char *section = dialect->allow.section;
  const char *name = dialect->allow.list;
  JsonArray *list = tdad_json_get_array (tdad_json_get_object (json, section), name);
  guint length = tdad_json_length (list);

  for (guint i = length; i > 0; i--)
    if (has_equal (added, json_array_get_element (list, i - 1)))
      json_array_remove_element (list, i - 1);
  if (tdad_json_length (list) < length)
    prune (json, section, name);
}

static void
remove_with_empty_folders (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autofree char *folder = tdad_path_dup_folder (path);

  if (!g_file_test (file, G_FILE_TEST_IS_SYMLINK) && g_remove (file) == 0 && folder[0] != '\0')
    remove_with_empty_folders (root, folder);
}

static gboolean
remove_from_settings (const char *root, const TdadDialect *dialect, gboolean *changed,
                      GError **error)
{
  g_autoptr (TdadSettingsFile) file = tdad_settings_file_open (root, dialect->settings_file, error);
  g_autoptr (TdadSettingsFile) added = tdad_settings_file_open (root, ADDED_RULES_FILE, NULL);
  gboolean has_added = added != NULL && json_object_has_member (added->json, dialect->id);

  if (file == NULL)
    return FALSE;
  remove_hooks (file->json, dialect);
  if (has_added && tdad_guard_can_allow (dialect)) {
    remove_rules (file->json, dialect, tdad_json_get_array (added->json, dialect->id));
    json_object_remove_member (added->json, dialect->id);
  }
  *changed = tdad_settings_file_has_changed (file);
  if (!tdad_settings_file_save (file, error))
    return FALSE;

  guint versions = dialect->has_flat_settings && json_object_has_member (file->json, "version");
  if (*changed && json_object_get_size (file->json) == versions)
    remove_with_empty_folders (root, dialect->settings_file);
  return !has_added || tdad_settings_file_save (added, error);
}

gboolean
tdad_guard_uninstall (const char *root, const TdadDialect *dialect, gboolean *changed,
                      GError **error)
{
  gboolean unused = FALSE;

  changed = changed != NULL ? changed : &unused;
  if (dialect->plugin == NULL)
    return remove_from_settings (root, dialect, changed, error);
  *changed = tdad_guard_is_installed (root, dialect);
  if (*changed)
    remove_with_empty_folders (root, dialect->settings_file);
  return !tdad_guard_is_installed (root, dialect)
         || tdad_fail_cannot_run (error, _("%s cannot be removed"), dialect->settings_file);
}
