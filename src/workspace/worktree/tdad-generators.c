#include "workspace/worktree/tdad-generators.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "stack/tdad-node-package.h"
#include "stack/tdad-package-manager.h"

/* Parts of a script that set a machine up, and read nothing that a feature changes. */
#define SETS_UP                                                                                    \
  "husky|lefthook|git-hooks|hooksPath|patch-package|is-ci|\\binstall\\b|^(true|exit|echo)\\b"

/* These never end, ask questions, write migrations or a whole site, or reach beyond the project. */
#define IS_UNSAFE                                                                                  \
  "watch|deploy|publish|migrat|\\b(push|seed|plop|hygen|drizzle-kit|(nuxt|nuxi|ng|nx) "            \
  "generate)\\b"

static const char *const script_names[]
    = { "postinstall", "prepare", "generate", "codegen", "prisma:generate", NULL };

gboolean
tdad_generators_is_script (const char *name, const char *text)
{
  if (text == NULL || !g_strv_contains (script_names, name)
      || g_regex_match_simple (IS_UNSAFE, text, 0, 0))
    return FALSE;

  g_auto (GStrv) parts = g_regex_split_simple ("&&|\\|\\||;", text, 0, 0);
  for (guint i = 0; parts[i] != NULL; i++)
    if (!tdad_text_is_blank (parts[i])
        && !g_regex_match_simple (SETS_UP "|^cd\\b", g_strstrip (parts[i]), 0, 0))
      return TRUE;
  return FALSE;
}

char *
tdad_generators_dup_line (const char *folder, const char *command)
{
  g_autofree char *relative = g_strconcat ("./", folder, NULL);
  g_autofree char *quoted = g_shell_quote (relative);

  return folder[0] != '\0' ? g_strdup_printf ("cd %s && %s", quoted, command) : g_strdup (command);
}

static char *
dup_script_line (const char *top, const char *folder, const char *name)
{
  g_autofree char *command
      = g_strdup_printf ("%s run %s", tdad_package_manager_get (top, folder)->name, name);

  return tdad_generators_dup_line (folder, command);
}

/* Returns whether one of them runs Prisma. */
static gboolean
add_scripts (GPtrArray *commands, const char *top, const char *folder)
{
  g_autoptr (JsonObject) package = tdad_node_package_read (top, folder);
  gboolean runs_prisma = FALSE;

  for (guint i = 0; script_names[i] != NULL; i++) {
    const char *text
        = tdad_json_get_string (tdad_json_get_object (package, "scripts"), script_names[i]);
    gboolean is_prisma = text != NULL && strstr (text, "prisma generate") != NULL;

    if (!tdad_generators_is_script (script_names[i], text)
        || (runs_prisma && g_str_equal (text, "prisma generate")))
      continue;
    g_ptr_array_add (commands, dup_script_line (top, folder, script_names[i]));
    runs_prisma |= is_prisma;
  }
  return runs_prisma;
}

/* Prisma's client generates itself when it is installed, so many projects have no script for it. */
static void
add_prisma (GPtrArray *commands, const char *top, const char *folder)
{
  static const char *const signs[]
      = { "prisma/schema.prisma", "prisma/schema", "schema.prisma", "prisma.config.ts" };
  g_autofree char *home = g_build_filename (top, folder, NULL);
  g_autofree char *holder = tdad_file_find_upwards (home, "node_modules/.bin/prisma");
  gboolean has_schema = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    has_schema |= tdad_file_exists (home, signs[i]);
  if (has_schema && holder != NULL && tdad_path_is_within (holder, top))
    g_ptr_array_add (commands,
                     tdad_generators_dup_line (folder, "npx --no-install prisma generate"));
}

static gboolean
is_package_json (const char *path)
{
  return g_str_has_suffix (path, "package.json");
}

/* A package.json among examples or test data belongs to nothing that the tests run. */
static GPtrArray *
list_package_folders (const char *top, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_git_list_tracked (top, is_package_json, error);
  g_autoptr (GRegex) manifest = g_regex_new (
      "^(?!(.*/)?(node_modules|vendor|(__)?fixtures(__)?|examples?|templates?|tests?)/)"
      "(.*/)?package\\.json$",
      G_REGEX_RAW, 0, NULL);

  if (paths == NULL)
    return NULL;

  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < paths->len; i++)
    if (g_regex_match (manifest, paths->pdata[i], 0, NULL))
      g_ptr_array_add (folders, tdad_path_dup_folder (paths->pdata[i]));
  return folders;
}

GPtrArray *
tdad_generators_list (const char *top, GError **error)
{
  g_autoptr (GPtrArray) folders = list_package_folders (top, error);
  GPtrArray *commands = folders != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (guint i = 0; folders != NULL && i < folders->len; i++)
    if (!add_scripts (commands, top, folders->pdata[i]))
      add_prisma (commands, top, folders->pdata[i]);
  return commands;
}

static gboolean
has_build_script (JsonObject *package)
{
  const char *text = tdad_json_get_string (tdad_json_get_object (package, "scripts"), "build");

  return text != NULL && !g_regex_match_simple (IS_UNSAFE, text, 0, 0);
}

/* The top comes first, since only its build covers a project's siblings. */
char *
tdad_generators_find_build (const char *top, const char *prefix)
{
  g_autoptr (JsonObject) at_top = tdad_node_package_read (top, "");
  g_autoptr (JsonObject) in_project = tdad_node_package_read (top, prefix);
  g_autoptr (GPtrArray) folders = list_package_folders (top, NULL);
  gboolean is_any_built = FALSE;

  if (has_build_script (at_top))
    return dup_script_line (top, "", "build");
  for (guint i = 0; folders != NULL && i < folders->len; i++) {
    g_autoptr (JsonObject) package = tdad_node_package_read (top, folders->pdata[i]);
    const char *text = tdad_json_get_string (tdad_json_get_object (package, "scripts"), "build");

    if (text != NULL && !has_build_script (package))
      return has_build_script (in_project) ? dup_script_line (top, prefix, "build") : NULL;
    is_any_built |= text != NULL;
  }
  if (is_any_built && tdad_file_exists (top, "pnpm-workspace.yaml"))
    return g_strdup ("pnpm --recursive run build");
  if (is_any_built && at_top != NULL && json_object_has_member (at_top, "workspaces"))
    return g_strdup ("npm run build --workspaces --if-present");
  return has_build_script (in_project) ? dup_script_line (top, prefix, "build") : NULL;
}

/* `exports` nests its paths by subpath and by condition. */
static gboolean
names_ignored_file (const char *top, const char *folder, JsonNode *entry)
{
  const char *name = entry != NULL ? tdad_json_as_string (entry) : NULL;

  if (name != NULL) {
    g_autofree char *path = g_build_filename (".", folder, name, NULL);
    g_autofree char *ignored = tdad_git_run (top, NULL, "check-ignore", "--", path, NULL);

    return ignored != NULL;
  }

  g_autoptr (GList) members = entry != NULL && JSON_NODE_HOLDS_OBJECT (entry)
                                  ? json_object_get_values (json_node_get_object (entry))
                                  : NULL;
  for (GList *member = members; member != NULL; member = member->next)
    if (names_ignored_file (top, folder, member->data))
      return TRUE;
  return FALSE;
}

gboolean
tdad_generators_has_built_sibling (const char *top)
{
  static const char *const sections[] = { "dependencies", "devDependencies", "peerDependencies" };
  g_autoptr (GPtrArray) folders = list_package_folders (top, NULL);
  g_autoptr (GHashTable) wanted = tdad_text_set_new ();

  for (guint i = 0; folders != NULL && i < folders->len; i++) {
    g_autoptr (JsonObject) package = tdad_node_package_read (top, folders->pdata[i]);

    for (guint j = 0; j < G_N_ELEMENTS (sections); j++) {
      JsonObject *section = tdad_json_get_object (package, sections[j]);
      g_autoptr (GList) names = section != NULL ? json_object_get_members (section) : NULL;

      for (GList *name = names; name != NULL; name = name->next)
        g_hash_table_add (wanted, g_strdup (name->data));
    }
  }
  for (guint i = 0; folders != NULL && i < folders->len; i++) {
    const char *folder = folders->pdata[i];
    g_autoptr (JsonObject) package = tdad_node_package_read (top, folder);
    const char *name = tdad_json_get_string (package, "name");

    if (name != NULL && g_hash_table_contains (wanted, name)
        && names_ignored_file (
            top, folder,
            json_object_get_member (package, json_object_has_member (package, "exports") ? "exports"
                                                                                         : "main")))
      return TRUE;
  }
  return FALSE;
}
