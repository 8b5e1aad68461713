#include "proof/scan/tdad-scan-patterns.h"

#include "base/tdad-file.h"

#define PATTERNS_FILE "resources/scan/patterns.ini"
#define DEFINITIONS "definitions"
#define FLAGS (G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF)

typedef struct {
  GPtrArray *all;
  GHashTable *named;
} Group;

static char *
format_definitions (GKeyFile *file)
{
  g_auto (GStrv) names = g_key_file_get_keys (file, DEFINITIONS, NULL, NULL);
  GString *text = g_string_new ("(?(DEFINE)");

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *pattern = g_key_file_get_value (file, DEFINITIONS, *name, NULL);

    g_string_append_printf (text, "(?<%s>%s)", *name, pattern);
  }
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}

static Group *
compile_group (GKeyFile *file, const char *group, const char *definitions)
{
  g_auto (GStrv) names = g_key_file_get_keys (file, group, NULL, NULL);
  Group *self = g_new (Group, 1);

  *self = (Group){ g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal) };
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *own = g_key_file_get_value (file, group, *name, NULL);
    g_autofree char *pattern = g_strdup_printf ("(?:%s)%s", own, definitions);
    g_autoptr (GError) error = NULL;
    GRegex *regex = g_regex_new (pattern, FLAGS, 0, &error);

    g_assert_no_error (error);
    g_ptr_array_add (self->all, regex);
    g_hash_table_insert (self->named, g_strdup (*name), regex);
  }
  return self;
}

static gpointer
compile (gpointer unused)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) error = NULL;

  g_key_file_load_from_data (file, tdad_resource_get_text (PATTERNS_FILE), -1, 0, &error);
  g_assert_no_error (error);

  g_autofree char *definitions = format_definitions (file);
  g_auto (GStrv) names = g_key_file_get_groups (file, NULL);
  GHashTable *groups = g_hash_table_new (g_str_hash, g_str_equal);
  for (char **name = names; *name != NULL; name++)
    g_hash_table_insert (groups, g_strdup (*name), compile_group (file, *name, definitions));
  return groups;
}

static const Group *
get_group (const char *name)
{
  static GOnce once = G_ONCE_INIT;

  return g_hash_table_lookup (g_once (&once, compile, NULL), name);
}

const GRegex *
tdad_scan_patterns_get (const char *group, const char *name)
{
  return g_hash_table_lookup (get_group (group)->named, name);
}

const GPtrArray *
tdad_scan_patterns_list (const char *group)
{
  return get_group (group)->all;
}
