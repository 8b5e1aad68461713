#include "stack/tdad-makefile.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"

char *
tdad_makefile_read (const char *folder)
{
  static const char *const names[] = { "GNUmakefile", "makefile", "Makefile" };
  char *text = NULL;

  for (guint i = 0; text == NULL && i < G_N_ELEMENTS (names); i++)
    text = tdad_file_read_text (folder, names[i], NULL);
  return text;
}

static gboolean add_target (GStrv lines, const char *target, GHashTable *seen, GPtrArray *recipes);

static void
add_named (GStrv lines, const char *text, GHashTable *seen, GPtrArray *recipes)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (g_regex_match_simple ("^\\w[\\w-]*$", words[i], 0, 0))
      add_target (lines, words[i], seen, recipes);
}

static gboolean
add_target (GStrv lines, const char *target, GHashTable *seen, GPtrArray *recipes)
{
  g_autofree char *escaped = g_regex_escape_string (target, -1);
  g_autofree char *pattern = g_strdup_printf (
      "^(?:[^\\s:=#]+ +)*%s(?: +[^\\s:=#]+)* *::?(?![:=])([^#;]*)(?:;(.*))?", escaped);
  g_autoptr (GRegex) header = g_regex_new (pattern, 0, 0, NULL);
  gboolean is_found = FALSE;
  gboolean is_in_rule = FALSE;

  if (!g_hash_table_add (seen, g_strdup (target)))
    return TRUE;

  for (guint i = 0; lines[i] != NULL; i++) {
    g_autoptr (GMatchInfo) match = NULL;
    g_autofree char *recipe = NULL;

    if (lines[i][0] == '\t') {
      recipe = is_in_rule ? g_strdup (lines[i]) : NULL;
    } else if (g_regex_match (header, lines[i], 0, &match)) {
      g_autofree char *needed = g_match_info_fetch (match, 1);
      add_named (lines, needed, seen, recipes);
      recipe = g_match_info_fetch (match, 2);
      is_found = is_in_rule = TRUE;
    } else if (lines[i][0] != '#' && strpbrk (lines[i], ":=") != NULL) {
      is_in_rule = FALSE;
    }

    if (tdad_text_is_blank (recipe))
      continue;
    if (g_regex_match_simple ("\\$[({]MAKE[)}]|\\bmake ", recipe, 0, 0))
      add_named (lines, recipe, seen, recipes);
    g_ptr_array_add (recipes, g_strstrip (g_steal_pointer (&recipe)));
  }
  return is_found;
}

GPtrArray *
tdad_makefile_list_recipes (const char *text, const char *target)
{
  g_autofree char *with_lf = tdad_text_with_lf (text != NULL ? text : "");
  g_autoptr (GString) joined = g_string_new (with_lf);
  g_autoptr (GHashTable) seen = tdad_text_set_new ();
  g_autoptr (GPtrArray) recipes = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  g_string_replace (joined, "\\\n", " ", 0);

  g_auto (GStrv) lines = g_strsplit (joined->str, "\n", -1);
  return add_target (lines, target, seen, recipes) ? g_steal_pointer (&recipes) : NULL;
}
