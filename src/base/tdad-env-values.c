#include "base/tdad-env-values.h"

#include "base/tdad-file.h"
#include "base/tdad-mask-rules.h"
#include "base/tdad-text.h"

#define DEPTH 2
#define SHORTEST_VALUE 8
#define SHORTEST_SECRET 4

static gboolean
matches (const char *name, const char *text)
{
  return g_regex_match (tdad_mask_rules_get_named (name), text, 0, NULL);
}

static void
add_value (GHashTable *values, const char *value, gboolean is_secret)
{
  if (strlen (value) < (is_secret ? SHORTEST_SECRET : SHORTEST_VALUE)
      || matches ("ENV_HARMLESS", value))
    return;

  g_autoptr (GString) escaped = g_string_new (value);
  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, "\"", "\\\"", 0);
  g_hash_table_add (values, g_strdup (value));
  g_hash_table_add (values, g_strdup (escaped->str));
  g_hash_table_add (values, g_uri_escape_string (value, "!*'()", FALSE));
}

static void
add_password_of_url (GHashTable *values, const char *value)
{
  g_autofree char *password = tdad_text_capture ("://[^/:@]*:([^/@]+)@", value);

  if (password != NULL)
    add_value (values, password, FALSE);
}

/* Output is masked line by line, so each line of a value, such as a key, is added alone. */
static void
add_assignment (GHashTable *values, const char *name, const char *value)
{
  gboolean is_secret = matches ("ENV_SECRET", name);
  g_auto (GStrv) lines = g_regex_split_simple ("\\n|\\\\n", value, 0, 0);

  for (char **line = lines; *line != NULL; line++)
    add_value (values, g_strstrip (*line), is_secret);
  add_password_of_url (values, value);
}

typedef void (*AddFunc) (GHashTable *values, const char *name, const char *value);

static void
read_file (GHashTable *values, const char *folder, const char *name, AddFunc add)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *bytes = NULL;
  gsize length = 0;

  /* It may be a link to a file outside the project, and its values are no less secret. */
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || !g_file_get_contents (path, &bytes, &length, NULL))
    return;

  g_autofree char *text = tdad_text_from_output (bytes, length);
  const GRegex *pattern = tdad_mask_rules_get_named ("ENV_LINE");
  g_autoptr (GMatchInfo) match = NULL;
  const char *start = tdad_text_skip_bom (text);
  for (g_regex_match (pattern, start, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *variable = g_match_info_fetch (match, 1);
    /* Of the ways to quote it, the last group is the one that matched. */
    g_autofree char *value = g_match_info_fetch (match, g_match_info_get_match_count (match) - 1);

    add (values, variable, value);
  }
}

static void
set_value (GHashTable *values, const char *name, const char *value)
{
  g_hash_table_insert (values, g_strdup (name), g_strdup (value));
}

GHashTable *
tdad_env_file_read (const char *folder, const char *name)
{
  GHashTable *values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  read_file (values, folder, name, set_value);
  return values;
}

static void
read_folder (GHashTable *values, const char *folder, guint depth)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    if (strstr (name, ".env") != NULL && matches ("ENV_FILE", name)) {
      read_file (values, folder, name, add_assignment);
    } else if (depth > 0 && name[0] != '.' && !g_str_equal (name, "node_modules")) {
      g_autofree char *below = g_build_filename (folder, name, NULL);

      if (!g_file_test (below, G_FILE_TEST_IS_SYMLINK))
        read_folder (values, below, depth - 1);
    }
  }
}

/* A project inside a monorepo often takes its settings from the top of the repository. */
static void
read_folders_above (GHashTable *values, const char *root)
{
  g_autofree char *top = tdad_file_find_upwards (root, ".git");
  g_autofree char *folder = g_strdup (root);

  while (top != NULL && strlen (folder) > strlen (top)) {
    g_autofree char *below = folder;

    folder = g_path_get_dirname (below);
    read_folder (values, folder, 0);
  }
}

/* CI keeps its secrets in the environment. `PWD` looks like a password's name, but is a path. */
static void
read_environment (GHashTable *values)
{
  g_auto (GStrv) names = g_listenv ();

  for (char **name = names; *name != NULL; name++) {
    const char *value = g_getenv (*name);

    if (value == NULL || !g_utf8_validate (*name, -1, NULL) || !g_utf8_validate (value, -1, NULL))
      continue;
    if (strchr (value, '@') != NULL)
      add_password_of_url (values, value);
    if (strlen (value) >= SHORTEST_VALUE && matches ("ENV_SECRET", *name)
        && !(g_path_is_absolute (value)
             && (g_str_has_suffix (*name, "PWD") || g_file_test (value, G_FILE_TEST_EXISTS))))
      add_assignment (values, *name, value);
  }
}

GPtrArray *
tdad_env_values_read (const char *root)
{
  g_autoptr (GHashTable) values = tdad_text_set_new ();

  read_folder (values, root, DEPTH);
  read_folders_above (values, root);
  read_environment (values);
  return tdad_text_set_list (values);
}
