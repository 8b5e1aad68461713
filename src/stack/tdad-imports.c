#include "stack/tdad-imports.h"

/* The specifier is in a lookahead, so that a false start such as `'copied from', ` does not consume
 * the import that follows it. */
#define SCRIPT_IMPORT "\\b(?:from|import|require)[\\s(]*+(?=(['\"`])([^'\"`\\n]*+)\\1)"
#define PYTHON_IMPORT                                                                              \
  "(?m)^[ \\t]*(?:from[ \\t]+([\\w.]+)[ \\t]+)?import\\b[ \\t]*(\\([^)]*\\)|[^\\n#;]*)"

/* Compiles @pattern on first use, since callers scan whole projects. */
static const GRegex *
get_regex (GRegex **compiled, const char *pattern, GRegexCompileFlags flags)
{
  if (g_once_init_enter (compiled))
    g_once_init_leave (compiled, g_regex_new (pattern, flags, 0, NULL));
  return *compiled;
}

static void
free_import (gpointer data)
{
  g_free (((TdadImport *)data)->specifier);
  g_free (data);
}

GPtrArray *
tdad_imports_list_script (const char *text)
{
  static GRegex *regex;
  GPtrArray *imports = g_ptr_array_new_with_free_func (free_import);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (get_regex (&regex, SCRIPT_IMPORT, G_REGEX_RAW), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL)) {
    TdadImport *import = g_new0 (TdadImport, 1);
    int start = 0;

    g_match_info_fetch_pos (match, 2, &start, NULL);
    import->specifier = g_match_info_fetch (match, 2);
    import->offset = start;
    import->is_relative
        = g_str_has_prefix (import->specifier, "./") || g_str_has_prefix (import->specifier, "../");
    import->is_template = text[start - 1] == '`';
    g_ptr_array_add (imports, import);
  }
  return imports;
}

char *
tdad_import_dup_package (const TdadImport *self)
{
  const char *name = self->specifier;
  gsize length = strcspn (name, "/");

  if (self->is_template || length == 0 || name[0] == '.' || strpbrk (name, " \t\r") != NULL)
    return NULL;
  if (name[0] == '@' && name[length] == '/' && strchr ("./", name[length + 1]) == NULL)
    length += 1 + strcspn (name + length + 1, "/");
  return g_strndup (name, length);
}

gboolean
tdad_imports_have_module (const char *text, const char *module)
{
  if (text == NULL || strstr (text, module) == NULL)
    return FALSE;

  g_autoptr (GPtrArray) imports = tdad_imports_list_script (text);
  for (guint i = 0; i < imports->len; i++) {
    const TdadImport *import = imports->pdata[i];

    if (!import->is_template && g_str_equal (import->specifier, module))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
tdad_imports_list_python (const char *text)
{
  static GRegex *regex;
  GPtrArray *modules = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (get_regex (&regex, PYTHON_IMPORT, 0), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_autofree char *from = g_match_info_fetch (match, 1);
    g_autofree char *list = g_match_info_fetch (match, 2);
    g_auto (GStrv) items = g_strsplit_set (list, "(),\n", -1);
    gboolean needs_dot = from[0] != '\0' && !g_str_has_suffix (from, ".");

    for (guint i = 0; items[i] != NULL; i++) {
      char *name = g_strstrip (items[i]);

      name[strcspn (name, " \t#")] = '\0';
      if (name[0] != '\0')
        g_ptr_array_add (modules, g_strconcat (from, needs_dot ? "." : "", name, NULL));
    }
  }
  return modules;
}
