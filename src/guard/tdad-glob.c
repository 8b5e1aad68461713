#include "guard/tdad-glob.h"

/* The length of the wildcard at @p, which takes in the slash after `**`; 0 if there is none. */
static gsize
measure_wildcard (const char *p)
{
  return p[0] != '*' ? 0 : p[1] != '*' ? 1 : p[2] != '/' ? 2 : 3;
}

/* Groups are named `name0`, `name1`… for `*`, and `path0`… for `**`. */
static char *
dup_group_name (gsize wildcard_length, guint counts[2])
{
  gboolean crosses = wildcard_length > 1;

  return g_strdup_printf ("%s%u", crosses ? "path" : "name", counts[crosses]++);
}

static GRegex *
compile (const char *pattern)
{
  static const char *const meanings[] = { NULL, "[^/]*", ".*", "(?:.*/)?" };
  g_autoptr (GString) regex = g_string_new ("^");
  guint counts[2] = { 0 };

  for (const char *p = pattern; *p != '\0';) {
    gsize length = measure_wildcard (p);

    if (length > 0) {
      g_autofree char *name = dup_group_name (length, counts);
      g_string_append_printf (regex, "(?<%s>%s)", name, meanings[length]);
    } else {
      g_autofree char *literal = g_regex_escape_string (p, length = strcspn (p, "*"));
      g_string_append (regex, literal);
    }
    p += length;
  }
  return g_regex_new (g_string_append_c (regex, '$')->str, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
}

static const char *
skip_anchor (const char *pattern)
{
  return g_str_has_prefix (pattern, "./") ? pattern + 2 : pattern + (pattern[0] == '/');
}

gboolean
tdad_glob_matches (const char *pattern, const char *path)
{
  g_autoptr (GRegex) regex = compile (skip_anchor (pattern));

  return regex != NULL && g_regex_match (regex, path, 0, NULL);
}

gboolean
tdad_glob_covers (const char *pattern, const char *path)
{
  g_autofree char *bare = g_strndup (pattern, strlen (pattern) - g_str_has_suffix (pattern, "/"));
  g_autofree char *itself = g_strconcat (strchr (bare, '/') == NULL ? "**/" : "", bare, NULL);
  g_autofree char *contents = g_strconcat (itself, "/**", NULL);

  return bare[0] != '\0'
         && (tdad_glob_matches (itself, path) || tdad_glob_matches (contents, path));
}

char *
tdad_glob_map (const char *from, const char *to, const char *path)
{
  g_autoptr (GRegex) regex = compile (skip_anchor (from));
  g_autoptr (GMatchInfo) match = NULL;
  guint counts[2] = { 0 };

  if (regex == NULL || !g_regex_match (regex, path, 0, &match))
    return NULL;

  GString *mapped = g_string_new (NULL);
  for (const char *p = skip_anchor (to); *p != '\0'; p += MAX (measure_wildcard (p), 1)) {
    g_autofree char *name = *p == '*' ? dup_group_name (measure_wildcard (p), counts) : NULL;
    g_autofree char *part = name != NULL ? g_match_info_fetch_named (match, name) : NULL;

    if (name == NULL)
      g_string_append_c (mapped, *p);
    else if (part != NULL)
      g_string_append (mapped, part);
  }
  return g_string_free (mapped, FALSE);
}
