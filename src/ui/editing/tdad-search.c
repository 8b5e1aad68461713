#include "ui/editing/tdad-search.h"
#include "base/tdad-text.h"

#define MOST_FOLDER_CHARS 40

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
