#include "base/tdad-literals.h"

#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-mask-rules.h"
#include "base/tdad-text.h"

struct TdadLiterals {
  char *root;
  GPtrArray *unread; /* files and folders */
  GHashTable *values;
};

TdadLiterals *
tdad_literals_new (const char *root)
{
  TdadLiterals *self = g_new0 (TdadLiterals, 1);

  *self = (TdadLiterals){ g_strdup (root), g_ptr_array_new_with_free_func (g_free),
                          tdad_text_set_new () };
  g_ptr_array_add (self->unread, g_strdup (TDAD_WORKFLOWS_FOLDER));
  g_ptr_array_add (self->unread, g_strdup (TDAD_FOLDER "/helpers"));
  return self;
}

void
tdad_literals_free (TdadLiterals *self)
{
  g_free (self->root);
  g_ptr_array_unref (self->unread);
  g_hash_table_unref (self->values);
  g_free (self);
}

void
tdad_literals_add_file (TdadLiterals *self, const char *path)
{
  if (!tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER))
    g_ptr_array_add (self->unread, g_strdup (path));
}

static void
add_matches (TdadLiterals *self, const char *rule, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (tdad_mask_rules_get_named (rule), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    g_hash_table_add (self->values, g_match_info_fetch (match, 0));
}

static void
read_path (TdadLiterals *self, const char *path)
{
  if (tdad_file_is_folder (self->root, path)) {
    g_autoptr (GPtrArray) names = tdad_file_list (self->root, path);

    for (guint i = 0; i < names->len; i++)
      if (*(char *)names->pdata[i] != '.' && !g_str_equal (names->pdata[i], "node_modules"))
        g_ptr_array_add (self->unread, g_strconcat (path, "/", names->pdata[i], NULL));
  } else if (g_regex_match (tdad_mask_rules_get_named ("TEST_SOURCE"), path, 0, NULL)) {
    g_autofree char *text = tdad_file_read_text (self->root, path, NULL);

    add_matches (self, "IN_QUOTES", text != NULL ? text : "");
    add_matches (self, "IN_QUERY", text != NULL ? text : "");
  }
}

gboolean
tdad_literals_contain (TdadLiterals *self, const char *value, gsize length)
{
  gsize quotes = length > 2 && value[0] == '"' && value[length - 1] == '"';
  g_autofree char *bare = g_strndup (value + quotes, length - 2 * quotes);

  while (self->unread->len > 0) {
    g_autofree char *path = g_ptr_array_steal_index (self->unread, self->unread->len - 1);

    read_path (self, path);
  }
  if (strlen (bare) < length - 2 * quotes)
    return FALSE;
  if (g_hash_table_contains (self->values, bare))
    return TRUE;

  g_autofree char *decoded = g_uri_unescape_string (g_strdelimit (bare, "+", ' '), NULL);
  return decoded != NULL && g_hash_table_contains (self->values, decoded);
}
