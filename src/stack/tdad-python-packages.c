#include "stack/tdad-python-packages.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"

/* `name[extra] >= 1, < 2 ; marker` or `name @ address`, but no option, path or bare address. */
#define REQUIREMENT                                                                                \
  "^[ \\t]*([a-zA-Z0-9][\\w.-]*+)(?:\\[[^]\\n]*\\])?[ \\t]*([<>=!~][^;#\\\\\\r\\n]*)?"             \
  "(?=[@;#\\\\\\r]|$)"

#define TABLE(name) "^\\[(?:" name ")\\].*((?:\\n(?![ \\t]*\\[).*)*+)"
#define LIST(key) "^[ \\t]*" key "[ \\t]*=[ \\t]*\\[((?:\"[^\"]*+\"|'[^']*+'|#.*|[^]\"'#])*+)\\]"
#define LIST_ITEM "(?:#.*|\\{[^}]*\\})(*SKIP)(*FAIL)|(?|\"([^\"]*+)\"|'([^']*+)')"
#define POETRY_ENTRY "^(?!python\\b)([\\w.-]+)[ \\t]*=[ \\t]*(?:[\"']([^\"'\\n]*))?"

/* The first group of each match, on lines of their own. */
static char *
extract (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GString *found = g_string_new (NULL);

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *part = g_match_info_fetch (match, 1);

    g_string_append_printf (found, "%s\n", part);
  }
  return g_string_free (found, FALSE);
}

/* The groups of @pattern are the name and the version. */
static void
add_matches (JsonObject *packages, const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *name = g_match_info_fetch (match, 1);
    g_autofree char *spelled = g_match_info_fetch (match, 2);
    g_autoptr (GString) version = g_string_new (spelled);

    g_string_replace (version, " ", "", 0);
    json_object_set_string_member (packages, name, version->str);
  }
}

static void
add_lists (JsonObject *packages, const char *toml, const char *table, const char *list)
{
  g_autofree char *tables = extract (table, toml);
  g_autofree char *lists = extract (list, tables);
  g_autofree char *requirements = extract (LIST_ITEM, lists);

  add_matches (packages, REQUIREMENT, requirements);
}

static void
add_pyproject (JsonObject *packages, const char *text)
{
  g_autofree char *toml = tdad_text_with_lf (text);
  g_autofree char *poetry = extract (TABLE ("tool\\.poetry\\.[\\w.-]*dependencies"), toml);

  add_lists (packages, toml, TABLE ("project"), LIST ("dependencies"));
  add_lists (packages, toml, TABLE ("project\\.optional-dependencies|dependency-groups"),
             LIST ("[\\w.-]+"));
  add_matches (packages, POETRY_ENTRY, poetry);
}

JsonObject *
tdad_python_packages_read (const char *root)
{
  g_autofree char *toml = tdad_file_read_text (root, "pyproject.toml", NULL);
  g_autofree char *requirements = tdad_file_read_text (root, "requirements.txt", NULL);
  JsonObject *packages = json_object_new ();

  if (toml != NULL)
    add_pyproject (packages, toml);
  if (requirements != NULL)
    add_matches (packages, REQUIREMENT, requirements);
  return packages;
}
