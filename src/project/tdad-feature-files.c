#include "project/tdad-feature-files.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-naming.h"

typedef struct {
  const char *endings[5]; /* the conventional one first */
  const char *skeleton_marker;
} Role;

static const Role roles[TDAD_N_FILE_ROLES] = {
  [TDAD_FILE_SPEC]
  = { { ".feature", ".feature.md" }, "# TODO: Add more scenarios based on requirements" },
  [TDAD_FILE_TEST] = { { ".test.js", ".test.ts", ".spec.js", ".spec.ts" },
                       "throw new Error('Test not implemented yet')" },
  [TDAD_FILE_ACTION] = { { ".action.js", ".action.ts" }, "not implemented yet" },
};

static const char *
get_stored (const TdadNode *feature, TdadFileRole role)
{
  const char *stored[] = { feature->stored_spec, feature->stored_test, feature->stored_action };

  return stored[role];
}

static char *
find_named (const char *root, const char *dir, const char *name, TdadFileRole role)
{
  for (const char *const *ending = roles[role].endings; *ending != NULL; ending++) {
    g_autofree char *path = g_strconcat (dir, "/", name, *ending, NULL);
    if (tdad_file_exists (root, path))
      return g_steal_pointer (&path);
  }
  return NULL;
}

/* Without a fileName, parts of the extension name the files after the id. */
static char *
find_named_by_id (const TdadProject *project, const TdadNode *feature, TdadFileRole role)
{
  g_autofree char *name = tdad_name_from_file_name (feature->id);
  g_autofree char *home = g_path_get_dirname (feature->dir);
  g_autofree char *dir = g_strconcat (home, "/", name, NULL);
  g_autofree char *path = find_named (project->root, dir, name, role);

  for (guint i = 0; path != NULL && i < feature->parent->children->len; i++)
    if (g_str_equal (((TdadNode *)feature->parent->children->pdata[i])->dir, dir))
      return NULL;
  return g_steal_pointer (&path);
}

static char *
find_existing (const TdadProject *project, const TdadNode *feature, TdadFileRole role)
{
  const char *stored = get_stored (feature, role);
  char *path = NULL;

  if (stored != NULL && tdad_file_exists (project->root, stored))
    return g_strdup (stored);
  path = find_named (project->root, feature->dir, feature->name, role);
  if (path == NULL && !feature->has_file_name)
    path = find_named_by_id (project, feature, role);
  return path;
}

char *
tdad_feature_find_file (const TdadProject *project, const TdadNode *feature, TdadFileRole role)
{
  char *path = find_existing (project, feature, role);

  return path != NULL ? path : tdad_feature_dup_conventional_file (feature, role);
}

char *
tdad_feature_dup_conventional_file (const TdadNode *feature, TdadFileRole role)
{
  return g_strconcat (feature->dir, "/", feature->name, roles[role].endings[0], NULL);
}

char *
tdad_feature_read_real (const TdadProject *project, const TdadNode *feature, TdadFileRole role,
                        GError **error)
{
  g_autofree char *path = find_existing (project, feature, role);
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = NULL;

  if (path == NULL)
    return NULL;
  text = tdad_file_read_text (project->root, path, &cause);
  if (text == NULL && !tdad_file_is_missing (cause))
    g_propagate_error (error, g_steal_pointer (&cause));
  if (text == NULL || tdad_text_is_blank (text)
      || strstr (text, roles[role].skeleton_marker) != NULL)
    return NULL;
  return tdad_text_with_lf (text);
}

gboolean
tdad_feature_has_real (const TdadProject *project, const TdadNode *feature, TdadFileRole role)
{
  g_autofree char *text = tdad_feature_read_real (project, feature, role, NULL);

  return text != NULL;
}

char *
tdad_feature_dup_action_name (const TdadNode *feature)
{
  GString *name = g_string_new ("perform");
  gboolean starts_word = TRUE;

  for (const char *p = feature->name; *p != '\0'; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);
    gboolean is_letter = g_unichar_isalpha (c) || g_unichar_isdigit (c);

    if (is_letter)
      g_string_append_unichar (name, starts_word ? g_unichar_toupper (c) : c);
    starts_word = !is_letter;
  }
  g_string_append (name, "Action");
  return g_string_free (name, FALSE);
}

char *
tdad_project_dup_import (const TdadProject *project, const char *from_folder, const char *names,
                         const char *path)
{
  g_autofree char *relative = tdad_path_for_import (from_folder, path);
  g_autoptr (GString) specifier = g_string_new (relative);

  g_string_replace (specifier, "'", "\\'", 0);
  if (!project->is_esm) {
    /* As the extension writes it. */
    if (g_str_equal (path, TDAD_FIXTURES_FILE))
      g_string_truncate (specifier, specifier->len - strlen (".js"));
    return g_strdup_printf ("const { %s } = require('%s');", names, specifier->str);
  }
  /* An ES module is named by a URL. */
  g_string_replace (specifier, "%", "%25", 0);
  g_string_replace (specifier, "#", "%23", 0);
  g_string_replace (specifier, "?", "%3F", 0);
  return g_strdup_printf ("import { %s } from '%s';", names, specifier->str);
}
