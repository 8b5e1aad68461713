#include "ui/canvas/tdad-occupancy.h"
#include <math.h>

/* A grid of card-sized cells. Two cards with their corners in one cell would overlap, so a cell
 * holds one card at most, and the cards themselves can be the keys. */
struct TdadOccupancy {
  GHashTable *cards;
};

static gint64
column_at (double x)
{
  return (gint64)floor (x / TDAD_CARD_WIDTH);
}

static gint64
row_at (double y)
{
  return (gint64)floor (y / TDAD_CARD_HEIGHT);
}

static guint
hash_cell (gconstpointer key)
{
  const TdadRect *card = key;

  return (guint)column_at (card->x) * 7919U + (guint)row_at (card->y);
}

static gboolean
is_same_cell (gconstpointer first, gconstpointer second)
{
  const TdadRect *a = first, *b = second;

  return column_at (a->x) == column_at (b->x) && row_at (a->y) == row_at (b->y);
}

TdadOccupancy *
tdad_occupancy_new (void)
{
  TdadOccupancy *self = g_new0 (TdadOccupancy, 1);

  self->cards = g_hash_table_new (hash_cell, is_same_cell);
  return self;
}

void
tdad_occupancy_free (TdadOccupancy *self)
{
  g_hash_table_unref (self->cards);
  g_free (self);
}

void
tdad_occupancy_add (TdadOccupancy *self, const TdadRect *card)
{
  g_hash_table_add (self->cards, (gpointer)card);
}

const TdadRect *
tdad_occupancy_find (const TdadOccupancy *self, TdadRect area)
{
  return tdad_occupancy_find_where (self, area, NULL, NULL);
}

const TdadRect *
tdad_occupancy_find_where (const TdadOccupancy *self, TdadRect area, TdadCardFilter counts,
                           gpointer data)
{
  for (gint64 column = column_at (area.x) - 1; column <= column_at (area.x + area.width); column++)
    for (gint64 row = row_at (area.y) - 1; row <= row_at (area.y + area.height); row++) {
      TdadRect cell = { (double)column * TDAD_CARD_WIDTH, (double)row * TDAD_CARD_HEIGHT, 0, 0 };
      const TdadRect *card = g_hash_table_lookup (self->cards, &cell);

      if (card && tdad_rect_overlaps (*card, area) && (!counts || counts (card, data)))
        return card;
    }
  return NULL;
}
