#include "ui/canvas/tdad-placement.h"
#include "ui/canvas/tdad-occupancy.h"
#include <math.h>

/* The least room in which an arrow still reads as one. */
#define LEAST_GAP_X 48
#define LEAST_GAP_Y 28

#define COLUMN_PITCH (TDAD_CARD_WIDTH + 80)
#define ROW_PITCH (TDAD_CARD_HEIGHT + 40)

/* Beyond this, the renderer's floats cannot tell pixels apart. */
#define FARTHEST 1e7

static gboolean
is_placed (const TdadRect *rect)
{
  return rect->width > 0;
}

static gboolean
has_usable_position (const TdadNode *node)
{
  return node->has_position && fabs (node->position.x) < FARTHEST
         && fabs (node->position.y) < FARTHEST;
}

/* Leaves out each card that would come within @gap of an earlier one. Returns how many it placed.
 */
static guint
place_stored (GPtrArray *nodes, TdadPoint spread, TdadPoint gap, TdadRect *rects)
{
  g_autoptr (TdadOccupancy) taken = tdad_occupancy_new ();
  guint n_placed = 0;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];
    TdadRect rect = tdad_rect_for_card (
        (TdadPoint){ round (node->position.x * spread.x), round (node->position.y * spread.y) });

    rects[i] = (TdadRect){ 0 };
    if (has_usable_position (node)
        && !tdad_occupancy_find (taken, tdad_rect_grow (rect, gap.x, gap.y))) {
      rects[i] = rect;
      tdad_occupancy_add (taken, &rects[i]);
      n_placed++;
    }
  }
  return n_placed;
}

/* The least spread that gives room to as many cards as any does. */
static TdadPoint
choose_spread (GPtrArray *nodes)
{
  static const TdadPoint spreads[]
      = { { 1, 1 },     { 1, 1.2 }, { 1.2, 1 },   { 1.2, 1.2 }, { 1.5, 1 },
          { 1.5, 1.2 }, { 1, 1.5 }, { 1.5, 1.5 }, { 2, 2 } };
  g_autofree TdadRect *trial = g_new0 (TdadRect, nodes->len);
  TdadPoint best = spreads[0];
  guint most = 0;

  for (guint i = 0; i < G_N_ELEMENTS (spreads) && most < nodes->len; i++) {
    guint n = place_stored (nodes, spreads[i], (TdadPoint){ LEAST_GAP_X, LEAST_GAP_Y }, trial);

    if (n > most) {
      most = n;
      best = spreads[i];
    }
  }
  return best;
}

/* The length of the longest chain that leads to each card. Cards in a cycle keep the length that
 * they had when it was reached. */
static guint *
measure_depths (guint n_cards, GArray *links)
{
  guint *depths = g_new0 (guint, n_cards);
  g_autofree guint *n_waiting = g_new0 (guint, n_cards);
  g_autofree GSList **dependants = g_new0 (GSList *, n_cards);
  g_autoptr (GArray) ready = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < links->len; i++) {
    TdadLink *link = &g_array_index (links, TdadLink, i);

    dependants[link->from] = g_slist_prepend (dependants[link->from], link);
    n_waiting[link->to]++;
  }
  for (guint i = 0; i < n_cards; i++)
    if (n_waiting[i] == 0)
      g_array_append_val (ready, i);
  for (guint i = 0; i < ready->len; i++)
    for (GSList *each = dependants[g_array_index (ready, guint, i)]; each; each = each->next) {
      const TdadLink *link = each->data;

      depths[link->to] = MAX (depths[link->to], depths[link->from] + 1);
      if (--n_waiting[link->to] == 0)
        g_array_append_val (ready, link->to);
    }
  for (guint i = 0; i < n_cards; i++)
    g_slist_free (dependants[i]);
  return depths;
}

static int
compare_depths (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint *depths = data;

  return (int)depths[*(const guint *)a] - (int)depths[*(const guint *)b];
}

static TdadPoint
find_free_corner (const TdadRect *rects, guint n_cards)
{
  TdadRect bounds = { 0 };

  for (guint i = 0; i < n_cards; i++)
    if (is_placed (&rects[i]))
      bounds = is_placed (&bounds) ? tdad_rect_union (bounds, rects[i]) : rects[i];
  return (TdadPoint){ bounds.x, bounds.y + bounds.height + ROW_PITCH - TDAD_CARD_HEIGHT };
}

static void
place_in_columns (guint n_cards, GArray *links, TdadRect *rects)
{
  g_autofree guint *depths = measure_depths (n_cards, links);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  TdadPoint corner = find_free_corner (rects, n_cards);
  guint row = 0, column = 0, most_rows;

  for (guint i = 0; i < n_cards; i++)
    if (!is_placed (&rects[i]))
      g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_depths, depths);
  most_rows = MAX (3, (guint)ceil (sqrt (order->len)));

  for (guint i = 0; i < order->len; i++, row++) {
    guint card = g_array_index (order, guint, i);

    if (row == most_rows
        || (i > 0 && depths[card] != depths[g_array_index (order, guint, i - 1)])) {
      row = 0;
      column++;
    }
    rects[card] = tdad_rect_for_card (
        (TdadPoint){ corner.x + column * COLUMN_PITCH, corner.y + row * ROW_PITCH });
  }
}

TdadRect *
tdad_place_cards (GPtrArray *nodes, GArray *links)
{
  TdadRect *rects = g_new0 (TdadRect, nodes->len);
  guint n_placed = place_stored (nodes, choose_spread (nodes), (TdadPoint){ 0, 0 }, rects);

  if (n_placed == nodes->len)
    return rects;
  /* One position among several cards is no arrangement worth keeping. */
  if (n_placed == 1)
    memset (rects, 0, nodes->len * sizeof *rects);
  place_in_columns (nodes->len, links, rects);
  return rects;
}
