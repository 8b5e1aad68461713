#include "workspace/worktree/tdad-imported-files.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "stack/tdad-imports.h"

#define SCRIPT_FILE "\\.([cm]?[jt]sx?|vue|svelte|astro)$"
#define IMPORTED_ENDING "(\\.d)?\\.([cm]?[jt]sx?|json|py)$"

/* The sets hold each imported path without its ending, and every folder above it. */
typedef struct {
  GRegex *ending;
  GHashTable *from_top;
  GHashTable *from_anywhere; /* where these start is up to the project's settings */
} Imports;

static char *
dup_stem (const Imports *imports, const char *path)
{
  return g_regex_replace_literal (imports->ending, path, -1, 0, "", 0, NULL);
}

static void
add_import (const Imports *imports, GHashTable *set, const char *path)
{
  g_autofree char *normal = tdad_path_normalize (path);
  g_autofree char *stem = normal != NULL ? dup_stem (imports, normal) : NULL;

  for (char *end = stem != NULL ? strchr (stem, '\0') : NULL; end != NULL;
       end = strrchr (stem, '/')) {
    *end = '\0';
    g_hash_table_add (set, g_strdup (stem));
  }
}

/* What follows an alias such as `@/`, or NULL if @specifier names a package. */
static const char *
skip_alias (const char *specifier)
{
  static const char *const aliases[] = { "@/", "~/", "#/", "#", "$" };

  for (guint i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (g_str_has_prefix (specifier, aliases[i]))
      return specifier + strlen (aliases[i]);
  return g_str_has_prefix (specifier, "src/") ? specifier : NULL;
}

static void
read_script (const Imports *imports, const char *file, const char *text)
{
  g_autofree char *folder = tdad_path_dup_folder (file);
  g_autoptr (GPtrArray) found = tdad_imports_list_script (text);

  for (guint i = 0; i < found->len; i++) {
    const TdadImport *import = found->pdata[i];
    const char *aliased = skip_alias (import->specifier);

    if (import->is_template)
      continue;
    if (import->is_relative) {
      g_autofree char *path = g_build_filename (folder, import->specifier, NULL);
      add_import (imports, imports->from_top, path);
    } else if (aliased != NULL && aliased[0] != '\0') {
      add_import (imports, imports->from_anywhere, aliased);
    }
  }
}

static void
read_python (const Imports *imports, const char *text)
{
  g_autoptr (GPtrArray) modules = tdad_imports_list_python (text);

  for (guint i = 0; i < modules->len; i++) {
    const char *path = g_strdelimit (modules->pdata[i], ".", '/');

    add_import (imports, imports->from_anywhere, path + strspn (path, "/"));
  }
}

static gboolean
is_imported (const Imports *imports, const char *top, const char *path)
{
  g_autofree char *stem = dup_stem (imports, path);
  g_autoptr (GPtrArray) names = tdad_file_list (top, path);
  gboolean holds_code = !g_str_equal (stem, path);

  if (g_hash_table_contains (imports->from_top, stem))
    return TRUE;
  /* An ignored folder of data may well share its name with a package. */
  for (guint i = 0; i < names->len; i++)
    holds_code |= g_regex_match (imports->ending, names->pdata[i], 0, NULL)
                  && !g_str_has_suffix (names->pdata[i], ".json");
  for (const char *tail = stem; tail != NULL; tail = strchr (tail, '/')) {
    tail += tail[0] == '/';
    if (holds_code && g_hash_table_contains (imports->from_anywhere, tail))
      return TRUE;
  }
  /* The code may lie deeper, as in generated/prisma/. */
  for (guint i = 0; i < names->len && !holds_code; i++) {
    g_autofree char *child = g_build_filename (path, names->pdata[i], NULL);
    g_autofree char *name = g_path_get_basename (path);
    g_autofree char *named = g_build_filename (name, names->pdata[i], NULL);

    if (g_hash_table_contains (imports->from_anywhere, child)
        || g_hash_table_contains (imports->from_anywhere, named))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
tdad_imported_files_select (const char *top, GPtrArray *candidates, GError **error)
{
  g_autoptr (GPtrArray) files
      = candidates->len > 0 ? tdad_git_list_tracked (top, NULL, error) : g_ptr_array_new ();

  if (files == NULL)
    return NULL;

  g_autoptr (GRegex) script_file = g_regex_new (SCRIPT_FILE, G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) ending = g_regex_new (IMPORTED_ENDING, G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) from_top = tdad_text_set_new ();
  g_autoptr (GHashTable) from_anywhere = tdad_text_set_new ();
  const Imports imports = { ending, from_top, from_anywhere };

  for (guint i = 0; i < files->len; i++) {
    const char *file = files->pdata[i];
    gboolean is_python = g_str_has_suffix (file, ".py");
    g_autofree char *text = is_python || g_regex_match (script_file, file, 0, NULL)
                                ? tdad_file_read_text (top, file, NULL)
                                : NULL;

    if (text != NULL && is_python)
      read_python (&imports, text);
    else if (text != NULL)
      read_script (&imports, file, text);
  }

  GPtrArray *selected = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < candidates->len; i++)
    if (is_imported (&imports, top, candidates->pdata[i]))
      g_ptr_array_add (selected, g_strdup (candidates->pdata[i]));
  return selected;
}
