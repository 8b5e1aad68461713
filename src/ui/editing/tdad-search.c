#include "ui/editing/tdad-search.h"
#include "base/tdad-text.h"

#define MOST_FOLDER_CHARS 40

typedef enum { STARTS_TITLE, IN_TITLE, ANYWHERE, NO_MATCH } Rank;

typedef struct {
  const TdadNode *node;
  char *title, *everything;
} Entry;

struct TdadSearch {
  GArray *entries;
};

static char *
fold (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *lower = g_utf8_casefold (valid, -1);
  g_autofree char *split = g_utf8_normalize (lower, -1, G_NORMALIZE_ALL);
  GString *folded = g_string_new (NULL);

  for (const char *p = split; *p; p = g_utf8_next_char (p))
    if (!g_unichar_ismark (g_utf8_get_char (p)))
      g_string_append_unichar (folded, g_utf8_get_char (p));
  return g_string_free (folded, FALSE);
}

static void
clear_entry (gpointer data)
{
  g_free (((Entry *)data)->title);
  g_free (((Entry *)data)->everything);
}

TdadSearch *
tdad_search_new (void)
{
  TdadSearch *self = g_new0 (TdadSearch, 1);

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, clear_entry);
  return self;
}

void
tdad_search_free (TdadSearch *self)
{
  g_array_unref (self->entries);
  g_free (self);
}

void
tdad_search_add (TdadSearch *self, const TdadNode *node)
{
  g_autofree char *everything = g_strjoin (" ", node->title, node->key, node->description, NULL);
  Entry entry = { node, fold (node->title), fold (everything) };

  g_array_append_val (self->entries, entry);
}

static gboolean
has_all (const char *text, GStrv words)
{
  for (guint i = 0; words[i]; i++)
    if (!strstr (text, words[i]))
      return FALSE;
  return TRUE;
}

static Rank
rank (const Entry *entry, const char *query, GStrv words)
{
  if (g_str_has_prefix (entry->title, query))
    return STARTS_TITLE;
  if (has_all (entry->title, words))
    return IN_TITLE;
  return has_all (entry->everything, words) ? ANYWHERE : NO_MATCH;
}

GPtrArray *
tdad_search_find (const TdadSearch *self, const char *query)
{
  g_autofree char *folded = g_strstrip (fold (query));
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  GPtrArray *found = g_ptr_array_new ();

  for (Rank wanted = 0; wanted < NO_MATCH; wanted++)
    for (guint i = 0; i < self->entries->len; i++) {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      if (rank (entry, folded, words) == wanted)
        g_ptr_array_add (found, (gpointer)entry->node);
    }
  return found;
}

char *
tdad_search_dup_path (const TdadNode *node)
{
  GString *path = g_string_new (NULL);

  for (const TdadNode *above = node->parent; above; above = above->parent) {
    g_autofree char *title = tdad_text_to_line (above->title, MOST_FOLDER_CHARS);

    if (path->len > 0)
      g_string_prepend (path, " › ");
    g_string_prepend (path, title);
  }
  return g_string_free (path, FALSE);
}
