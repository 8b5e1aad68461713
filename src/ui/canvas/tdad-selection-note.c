#include "ui/canvas/tdad-selection-note.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "status/tdad-readiness.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

#define LONGEST_TITLE 40
#define MOST_LINKS 4

static char *
dup_link (const TdadNode *node)
{
  g_autofree char *target = tdad_node_dup_target (node);
  g_autofree char *title = tdad_wording_dup_title (node);
  g_autofree char *line = tdad_text_to_line (title, LONGEST_TITLE);

  return g_markup_printf_escaped ("<a href=\"%s\">%s</a>", target, line);
}

/* Like tdad_text_list(), which cannot be used here because it would cut the markup. */
static char *
dup_links (GPtrArray *nodes)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_listed = MIN (nodes->len, MOST_LINKS), more = nodes->len - n_listed;

  for (guint i = 0; i < n_listed; i++) {
    g_autofree char *link = dup_link (nodes->pdata[i]);

    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", link);
  }
  if (more == 0)
    return g_strdup (list->str);
  return g_strdup_printf (ngettext ("%s and %u more", "%s and %u more", more), list->str, more);
}

/* The prerequisites that in turn wait for @node. */
static GPtrArray *
list_circular (const TdadCycles *cycles, const TdadNode *node)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < node->prerequisites->len; i++)
    if (tdad_cycles_have_link (cycles, node->prerequisites->pdata[i], node))
      g_ptr_array_add (found, node->prerequisites->pdata[i]);
  return found;
}

char *
tdad_selection_note_dup (TdadBoard *board)
{
  const TdadNode *node = tdad_board_get_cursor (board);
  const TdadStatus *status = tdad_board_get_status (board);

  if (g_hash_table_size (tdad_board_get_selection (board)) != 1)
    return NULL;

  g_autoptr (GPtrArray) circular = list_circular (tdad_board_get_scene (board)->cycles, node);
  if (circular->len > 0) {
    g_autofree char *links = dup_links (circular);

    return g_strdup_printf (_("In a cycle with %s. Remove a prerequisite to break the cycle."),
                            links);
  }

  g_autoptr (GPtrArray) awaited = tdad_status_list_awaited (status, node);
  g_autofree char *links = dup_links (awaited);
  return awaited->len > 0 ? g_strdup_printf (_("Not ready: waits for %s"), links) : NULL;
}
