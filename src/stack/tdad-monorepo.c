#include "stack/tdad-monorepo.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"

/* How far below itself `**` reaches. */
#define MAX_DEPTH 3

static GStrv
dup_patterns (const char *folder)
{
  g_autofree char *yaml = tdad_file_read_text (folder, "pnpm-workspace.yaml", NULL);

  if (yaml == NULL) {
    g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
    JsonObject *section = tdad_json_get_object (package, "workspaces");
    return section != NULL ? tdad_json_dup_strings (section, "packages")
                           : tdad_json_dup_strings (package, "workspaces");
  }

  g_auto (GStrv) parts
      = g_regex_split_simple ("^packages:(.*(?:\\R(?!\\w).*)*)", yaml, G_REGEX_MULTILINE, 0);
  g_auto (GStrv) words = g_regex_split_simple ("(?:#.*|(?<!\\S)-\\s|[\\s'\",\\[\\]])+",
                                               g_strv_length (parts) > 1 ? parts[1] : "", 0, 0);
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();

  for (guint i = 0; words[i] != NULL; i++)
    if (words[i][0] != '\0')
      g_strv_builder_add (patterns, words[i]);
  return g_strv_builder_end (patterns);
}

char *
tdad_monorepo_find_top (const char *root)
{
  g_auto (GStrv) patterns = dup_patterns (root);
  g_autofree char *above = g_path_get_dirname (root);

  if (patterns[0] != NULL)
    return g_strdup (root);
  if (tdad_file_exists (root, ".git"))
    return NULL;

  g_autofree char *repository = tdad_file_find_upwards (above, ".git");
  return repository != NULL ? tdad_monorepo_find_top (above) : NULL;
}

/* @parts are what is left of a pattern, split at its slashes. */
static void
add_matching (GHashTable *found, const char *folder, GStrv parts, guint depth)
{
  if (parts[0] == NULL) {
    if (tdad_file_exists (folder, "package.json"))
      g_hash_table_add (found, g_strdup (folder));
    return;
  }

  gboolean is_deep = g_str_equal (parts[0], "**");
  g_autoptr (GPtrArray) names = tdad_file_list (folder, "");

  if (is_deep)
    add_matching (found, folder, parts + 1, 0);
  for (guint i = 0; i < names->len && depth < MAX_DEPTH; i++) {
    const char *name = names->pdata[i];
    g_autofree char *below = g_build_filename (folder, name, NULL);

    if (name[0] != '.' && !g_str_equal (name, "node_modules")
        && g_pattern_match_simple (parts[0], name) && tdad_file_is_folder (folder, name))
      add_matching (found, below, is_deep ? parts : parts + 1, is_deep ? depth + 1 : 0);
  }
}

static GPtrArray *
list_folders (const char *top)
{
  g_auto (GStrv) patterns = dup_patterns (top);
  g_autoptr (GHashTable) found = tdad_text_set_new ();
  g_autoptr (GHashTable) excluded = tdad_text_set_new ();

  for (guint i = 0; patterns[i] != NULL; i++) {
    gboolean excludes = patterns[i][0] == '!';
    g_autofree char *pattern = tdad_path_normalize (patterns[i] + excludes);
    g_auto (GStrv) parts = pattern != NULL ? g_strsplit (pattern, "/", -1) : NULL;

    if (parts != NULL)
      add_matching (excludes ? excluded : found, top, parts, 0);
  }
  g_hash_table_remove (found, top);

  GPtrArray *folders = tdad_text_set_list (found);
  for (guint i = folders->len; i-- > 0;)
    if (g_hash_table_contains (excluded, folders->pdata[i]))
      g_ptr_array_remove_index (folders, i);
  return folders;
}

/* @waiting maps the names of the packages that are not in @order yet to their folders. */
static void
add_after_dependencies (GPtrArray *order, GHashTable *waiting, const char *folder)
{
  static const char *const sections[] = { "dependencies", "devDependencies" };
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  const char *own = tdad_json_get_string (package, "name");

  if (own != NULL && g_hash_table_lookup (waiting, own) == folder)
    g_hash_table_remove (waiting, own);
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    JsonObject *section = tdad_json_get_object (package, sections[i]);
    g_autoptr (GList) names = section != NULL ? json_object_get_members (section) : NULL;

    for (GList *name = names; name != NULL; name = name->next)
      if (g_hash_table_contains (waiting, name->data))
        add_after_dependencies (order, waiting, g_hash_table_lookup (waiting, name->data));
  }
  if (!g_ptr_array_find_with_equal_func (order, folder, g_str_equal, NULL))
    g_ptr_array_add (order, g_strdup (folder));
}

GPtrArray *
tdad_monorepo_list_packages (const char *top)
{
  g_autoptr (GPtrArray) folders = list_folders (top);
  g_autoptr (GHashTable) waiting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *order = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < folders->len; i++) {
    g_autoptr (JsonObject) package = tdad_json_read (folders->pdata[i], "package.json", NULL);
    if (tdad_json_get_string (package, "name") != NULL)
      g_hash_table_insert (waiting, g_strdup (tdad_json_get_string (package, "name")),
                           folders->pdata[i]);
  }
  for (guint i = 0; i < folders->len; i++)
    add_after_dependencies (order, waiting, folders->pdata[i]);
  return order;
}
