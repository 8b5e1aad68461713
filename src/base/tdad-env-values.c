#include "base/tdad-env-values.h"

#include "base/tdad-text.h"

#define DEPTH 2
#define SHORTEST_VALUE 8
#define SHORTEST_SECRET 4

#define ASSIGNMENT                                                                                 \
  "^[ \\t]*(?:export[ \\t]+)?([\\w.-]+)[ \\t]*=[ \\t]*"                                            \
  "(?|\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'|`([^`]*+)`|(.*?)(?:[ \\t]+#.*)?$)"
#define HARMLESS                                                                                   \
  "^(?:true|false|null|none|test(?:ing)?|development|production|staging|(?:en|dis)abled"           \
  "|password|secret|token|(?:\\w+://)?(?:localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0)(?::\\d+)?"       \
  "(?:/[a-z]*\\d?)*)$"

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

static void
add_value (GHashTable *values, const char *value, gboolean is_secret)
{
  if (strlen (value) < (is_secret ? SHORTEST_SECRET : SHORTEST_VALUE) || matches (HARMLESS, value))
    return;

  g_autoptr (GString) escaped = g_string_new (value);
  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, "\"", "\\\"", 0);
  g_hash_table_add (values, g_strdup (value));
  g_hash_table_add (values, g_strdup (escaped->str));
  g_hash_table_add (values, g_uri_escape_string (value, "!*'()", FALSE));
}

/* Line by line, since output is masked that way, and a key may have many. */
static void
add_assignment (GHashTable *values, const char *name, const char *value)
{
  gboolean is_secret = matches (TDAD_SECRET_NAME "|(?:^|_)(?:key|pass|pin|salt)$", name);
  g_auto (GStrv) lines = g_regex_split_simple ("\\n|\\\\n", value, 0, 0);
  g_auto (GStrv) address = g_regex_split_simple ("://[^/:@]*:([^/@]+)@", value, 0, 0);

  for (char **line = lines; *line != NULL; line++)
    add_value (values, g_strstrip (*line), is_secret);
  if (g_strv_length (address) > 1)
    add_value (values, address[1], FALSE);
}

static void
read_file (GHashTable *values, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *bytes = NULL;
  gsize length = 0;

  /* It may be a link to a file outside the project, and its values are no less secret. */
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || !g_file_get_contents (path, &bytes, &length, NULL))
    return;

  g_autofree char *text = tdad_text_from_output (bytes, length);
  g_autoptr (GRegex) pattern = g_regex_new (ASSIGNMENT, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  const char *start = g_str_has_prefix (text, "\xef\xbb\xbf") ? text + 3 : text;
  for (g_regex_match (pattern, start, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *variable = g_match_info_fetch (match, 1);
    g_autofree char *value = g_match_info_fetch (match, 2);

    add_assignment (values, variable, value);
  }
}

static gboolean
is_env_file (const char *name)
{
  return (g_str_has_prefix (name, ".env") || g_str_has_suffix (name, ".env"))
         && !matches ("example|sample|template|\\.dist$", name);
}

static void
read_folder (GHashTable *values, const char *folder, guint depth)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    if (g_utf8_validate (name, -1, NULL) && is_env_file (name)) {
      read_file (values, folder, name);
    } else if (depth > 0 && name[0] != '.' && !g_str_equal (name, "node_modules")) {
      g_autofree char *below = g_build_filename (folder, name, NULL);

      if (!g_file_test (below, G_FILE_TEST_IS_SYMLINK))
        read_folder (values, below, depth - 1);
    }
  }
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (int)strlen (*(const char *const *)b) - (int)strlen (*(const char *const *)a);
}

GPtrArray *
tdad_env_values_read (const char *root)
{
  g_autoptr (GHashTable) values = tdad_text_set_new ();

  read_folder (values, root, DEPTH);

  GPtrArray *list = tdad_text_set_list (values);
  g_ptr_array_sort (list, compare_lengths);
  return list;
}
