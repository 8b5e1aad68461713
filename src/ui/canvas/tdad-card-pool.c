#include "ui/canvas/tdad-card-pool.h"

struct TdadCardPool {
  GtkWidget *canvas;
  TdadBoard *board;  /* the canvas holds it */
  GHashTable *shown; /* TdadNode → TdadCard */
  GPtrArray *spare;
};

TdadCardPool *
tdad_card_pool_new (GtkWidget *canvas, TdadBoard *board)
{
  TdadCardPool *self = g_new0 (TdadCardPool, 1);

  self->canvas = canvas;
  self->board = board;
  self->shown = g_hash_table_new (NULL, NULL);
  self->spare = g_ptr_array_new ();
  return self;
}

void
tdad_card_pool_free (TdadCardPool *self)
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
retire (TdadCardPool *self, GtkWidget *card)
{
  if (gtk_widget_is_focus (card))
    gtk_root_set_focus (gtk_widget_get_root (card), self->canvas);
  gtk_widget_set_visible (card, FALSE);
  g_ptr_array_add (self->spare, card);
}

static void
assign (TdadCardPool *self, TdadCard *card, const TdadNode *node)
{
  tdad_card_show (card, tdad_status_get (tdad_board_get_status (self->board), node),
                  tdad_board_is_ghost (self->board, node), tdad_board_is_ready (self->board, node));
  g_hash_table_insert (self->shown, (gpointer)node, card);
}

void
tdad_card_pool_follow (TdadCardPool *self)
{
  const TdadStatus *status = tdad_board_get_status (self->board);
  g_autoptr (GHashTable) old_cards = g_steal_pointer (&self->shown);
  GHashTableIter iter;
  gpointer old_node, card;

  self->shown = g_hash_table_new (NULL, NULL);
  g_hash_table_iter_init (&iter, old_cards);
  while (g_hash_table_iter_next (&iter, &old_node, &card)) {
    const TdadNode *node = tdad_status_find_same (status, old_node);

    if (tdad_scene_get_rect (tdad_board_get_scene (self->board), node))
      assign (self, card, node);
    else
      retire (self, card);
  }
}

TdadCard *
tdad_card_pool_obtain (TdadCardPool *self, const TdadNode *node)
{
  TdadCard *card = g_hash_table_lookup (self->shown, node);

  if (card)
    return card;
  if (self->spare->len > 0) {
    card = g_ptr_array_steal_index (self->spare, self->spare->len - 1);
    assign (self, card, node);
    gtk_widget_set_visible (GTK_WIDGET (card), TRUE);
  } else {
    card = tdad_card_new ();
    assign (self, card, node);
    gtk_widget_set_parent (GTK_WIDGET (card), self->canvas);
  }
  return card;
}

void
tdad_card_pool_keep_only (TdadCardPool *self, TdadNodeFilter is_wanted, gpointer data)
{
  GHashTableIter iter;
  gpointer node, card;

  g_hash_table_iter_init (&iter, self->shown);
  while (g_hash_table_iter_next (&iter, &node, &card))
    if (!is_wanted (node, data)) {
      g_hash_table_iter_remove (&iter);
      retire (self, card);
    }
}

void
tdad_card_pool_foreach (TdadCardPool *self, GHFunc visit, gpointer data)
{
  g_hash_table_foreach (self->shown, visit, data);
}
