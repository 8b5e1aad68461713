#include "import/tdad-import-arrange.h"

#include "base/tdad-json.h"
#include "edit/tdad-edit-nodes.h"
#include "graph/tdad-grid.h"
#include "project/tdad-workflow-edit.h"
#include <math.h>

/* Only the window links Graphviz, so an import lays its cards out in plain columns. */

#define LEAST_ROWS 3

/* One past the column of every prerequisite that has one yet. */
static guint
find_first_column (const TdadNode *node, GHashTable *columns_after)
{
  guint column = 0;

  for (guint i = 0; i < node->prerequisites->len; i++)
    column = MAX (column, GPOINTER_TO_UINT (
                              g_hash_table_lookup (columns_after, node->prerequisites->pdata[i])));
  return column;
}

static gboolean
set_place (TdadTransaction *edit, const TdadNode *node, TdadPoint place, GError **error)
{
  JsonObject *json = tdad_workflow_open_node (edit, node, error);

  if (json == NULL)
    return FALSE;
  json_object_set_double_member (tdad_json_ensure_object (json, "position"), "x", place.x);
  json_object_set_double_member (tdad_json_ensure_object (json, "position"), "y", place.y);
  return TRUE;
}

/* @nodes come after their prerequisites. Columns fill to about a window's shape. */
static gboolean
place_in_columns (TdadTransaction *edit, GPtrArray *nodes, TdadPoint corner, GError **error)
{
  g_autoptr (GHashTable) columns_after = g_hash_table_new (NULL, NULL);
  g_autofree guint *heights = g_new0 (guint, nodes->len);
  g_autofree TdadPoint *places = g_new (TdadPoint, nodes->len);
  guint most_rows = MAX ((guint)ceil (sqrt (nodes->len)), LEAST_ROWS);

  for (guint i = 0; i < nodes->len; i++) {
    guint column = find_first_column (nodes->pdata[i], columns_after);

    while (heights[column] == most_rows)
      column++;
    g_hash_table_insert (columns_after, nodes->pdata[i], GUINT_TO_POINTER (column + 1));

    places[i] = (TdadPoint){ corner.x + column * TDAD_COLUMN_PITCH,
                             corner.y + heights[column] * TDAD_ROW_PITCH };
    heights[column]++;
  }
  tdad_grid_wrap (places, nodes->len);
  for (guint i = 0; i < nodes->len; i++)
    if (!set_place (edit, nodes->pdata[i], places[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
arrange_folder (TdadTransaction *edit, GHashTable *all_added, const TdadNode *folder,
                GError **error)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  TdadPoint corner = { INFINITY, -INFINITY };

  for (guint i = 0; i < folder->children->len; i++) {
    TdadNode *child = folder->children->pdata[i];

    if (g_hash_table_contains (all_added, child))
      g_ptr_array_add (added, child);
    else
      corner = (TdadPoint){ MIN (corner.x, child->position.x),
                            MAX (corner.y, child->position.y + TDAD_ROW_PITCH) };
  }
  if (added->len == 0)
    return TRUE;
  if (added->len < folder->children->len)
    return place_in_columns (edit, added, corner, error);

  g_autoptr (GHashTable) no_places = g_hash_table_new (g_str_hash, g_str_equal);
  return tdad_workflow_place (edit, folder, no_places, error)
         && place_in_columns (edit, added, (TdadPoint){ 0, 0 }, error);
}

gboolean
tdad_import_arrange (TdadTransaction *edit, GHashTable *added, GError **error)
{
  const TdadGraph *graph = tdad_edit_get_graph (edit);

  for (guint i = 0; i < graph->nodes->len; i++) {
    const TdadNode *node = graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FOLDER && !arrange_folder (edit, added, node, error))
      return FALSE;
  }
  return TRUE;
}
