#include "ui/canvas/tdad-item-pool.h"

struct TdadItemPool {
  GtkWidget *canvas;
  TdadBoard *board;  /* the canvas holds it */
  GHashTable *shown; /* TdadNode → TdadCanvasItem */
  GPtrArray *spare;
};

TdadItemPool *
tdad_item_pool_new (GtkWidget *canvas, TdadBoard *board)
{
  TdadItemPool *self = g_new0 (TdadItemPool, 1);

  self->canvas = canvas;
  self->board = board;
  self->shown = g_hash_table_new (NULL, NULL);
  self->spare = g_ptr_array_new ();
  return self;
}

void
tdad_item_pool_free (TdadItemPool *self)
{
  g_autoptr (GList) shown = g_hash_table_get_values (self->shown);

  for (GList *each = shown; each; each = each->next)
    gtk_widget_unparent (each->data);
  for (guint i = 0; i < self->spare->len; i++)
    gtk_widget_unparent (self->spare->pdata[i]);
  g_hash_table_unref (self->shown);
  g_ptr_array_unref (self->spare);
  g_free (self);
}

static void
retire (TdadItemPool *self, GtkWidget *item)
{
  if (gtk_widget_is_focus (item))
    gtk_root_set_focus (gtk_widget_get_root (item), self->canvas);
  gtk_widget_set_visible (item, FALSE);
  g_ptr_array_add (self->spare, item);
}

static void
assign (TdadItemPool *self, TdadCanvasItem *item, const TdadNode *node)
{
  tdad_canvas_item_show (item, self->board, node);
  g_hash_table_insert (self->shown, (gpointer)node, item);
}

void
tdad_item_pool_follow (TdadItemPool *self)
{
  const TdadStatus *status = tdad_board_get_status (self->board);
  g_autoptr (GHashTable) old_items = g_steal_pointer (&self->shown);
  GHashTableIter iter;
  gpointer old_node, item;

  self->shown = g_hash_table_new (NULL, NULL);
  g_hash_table_iter_init (&iter, old_items);
  while (g_hash_table_iter_next (&iter, &old_node, &item)) {
    const TdadNode *node = tdad_status_find_same (status, old_node);

    if (tdad_scene_get_rect (tdad_board_get_scene (self->board), node))
      assign (self, item, node);
    else
      retire (self, item);
  }
}

static TdadCanvasItem *
take_spare (TdadItemPool *self, GType type)
{
  for (guint i = self->spare->len; i-- > 0;)
    if (G_OBJECT_TYPE (self->spare->pdata[i]) == type)
      return g_ptr_array_steal_index_fast (self->spare, i);
  return NULL;
}

TdadCanvasItem *
tdad_item_pool_obtain (TdadItemPool *self, const TdadNode *node, GType type)
{
  TdadCanvasItem *item = g_hash_table_lookup (self->shown, node);

  if (item)
    return item;
  if ((item = take_spare (self, type))) {
    assign (self, item, node);
    gtk_widget_set_visible (GTK_WIDGET (item), TRUE);
  } else {
    item = g_object_new (type, NULL);
    assign (self, item, node);
    gtk_widget_set_parent (GTK_WIDGET (item), self->canvas);
  }
  return item;
}

void
tdad_item_pool_keep_only (TdadItemPool *self, TdadItemFilter is_wanted, gpointer data)
{
  GHashTableIter iter;
  gpointer node, item;

  g_hash_table_iter_init (&iter, self->shown);
  while (g_hash_table_iter_next (&iter, &node, &item))
    if (!is_wanted (node, item, data)) {
      g_hash_table_iter_remove (&iter);
      retire (self, item);
    }
}

void
tdad_item_pool_foreach (TdadItemPool *self, GHFunc visit, gpointer data)
{
  g_hash_table_foreach (self->shown, visit, data);
}
