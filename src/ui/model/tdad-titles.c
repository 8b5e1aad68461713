#include "ui/model/tdad-titles.h"
#include "base/tdad-text.h"
#include "ui/model/tdad-wording.h"

#define MOST_FOLDER_CHARS 40

char *
tdad_titles_dup_path (const TdadNode *node)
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

char *
tdad_titles_dup_list (GPtrArray *nodes)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < nodes->len; i++)
    g_ptr_array_add (titles, tdad_wording_dup_title (nodes->pdata[i]));
  return tdad_text_list (titles);
}
