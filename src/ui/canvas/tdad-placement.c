#include "ui/canvas/tdad-placement.h"
#include "ui/canvas/tdad-occupancy.h"
#include <math.h>

/* The least room in which an arrow still reads as one. */
#define LEAST_GAP_X 48
#define LEAST_GAP_Y 28

/* Beyond this, the renderer's floats cannot tell pixels apart. */
#define FARTHEST 1e7

static gboolean
is_placed (const TdadRect *rect)
{
  return rect->width > 0;
}

static gboolean
is_usable (const TdadPoint *position)
{
  return position && fabs (position->x) < FARTHEST && fabs (position->y) < FARTHEST;
}

/* Leaves out each card that would come within @gap of an earlier one. Returns how many it placed.
 */
static guint
place_stored (const TdadPlacement *self, TdadPoint spread, TdadPoint gap, TdadRect *rects)
{
  g_autoptr (TdadOccupancy) taken = tdad_occupancy_new ();
  guint n_placed = 0;

  for (guint i = 0; i < self->n_cards; i++) {
    const TdadPoint *wanted = self->wanted[i];

    rects[i] = (TdadRect){ 0 };
    if (!is_usable (wanted))
      continue;

    TdadRect rect = tdad_rect_for_card (
        (TdadPoint){ round (wanted->x * spread.x), round (wanted->y * spread.y) });
    if (!tdad_occupancy_find (taken, tdad_rect_grow (rect, gap.x, gap.y))) {
      rects[i] = rect;
      tdad_occupancy_add (taken, &rects[i]);
      n_placed++;
    }
  }
  return n_placed;
}

/* The least spread that gives room to as many cards as any does. */
static TdadPoint
choose_spread (const TdadPlacement *self)
{
  static const TdadPoint spreads[]
      = { { 1, 1 },     { 1, 1.2 }, { 1.2, 1 },   { 1.2, 1.2 }, { 1.5, 1 },
          { 1.5, 1.2 }, { 1, 1.5 }, { 1.5, 1.5 }, { 2, 2 } };
  g_autofree TdadRect *candidate = g_new0 (TdadRect, self->n_cards);
  TdadPoint best = spreads[0];
  guint most = 0, n_wanted = 0;

  for (guint i = 0; i < self->n_cards && !self->is_exact; i++)
    n_wanted += is_usable (self->wanted[i]);
  for (guint i = 0; i < G_N_ELEMENTS (spreads) && most < n_wanted; i++) {
    guint n = place_stored (self, spreads[i], (TdadPoint){ LEAST_GAP_X, LEAST_GAP_Y }, candidate);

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
  return (TdadPoint){ bounds.x, bounds.y + bounds.height + TDAD_ROW_PITCH - TDAD_CARD_HEIGHT };
}

static void
place_in_columns (const TdadPlacement *self, guint n_cards, TdadRect *rects)
{
  g_autofree guint *depths = measure_depths (self->n_cards, self->links);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  TdadPoint corner = find_free_corner (rects, self->n_cards);
  g_autofree TdadPoint *corners = g_new0 (TdadPoint, n_cards);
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
    corners[i]
        = (TdadPoint){ corner.x + column * TDAD_COLUMN_PITCH, corner.y + row * TDAD_ROW_PITCH };
  }
  tdad_grid_wrap (corners, order->len);
  for (guint i = 0; i < order->len; i++)
    rects[g_array_index (order, guint, i)] = tdad_rect_for_card (corners[i]);
}

/* Left of everything, and level with a card that needs it where there is room. */
static void
place_ghosts (const TdadPlacement *self, TdadRect *rects)
{
  g_autoptr (TdadOccupancy) taken = tdad_occupancy_new ();
  double x = find_free_corner (rects, self->n_cards).x - TDAD_COLUMN_PITCH;

  for (guint i = 0; i < self->links->len; i++) {
    TdadLink link = g_array_index (self->links, TdadLink, i);
    TdadRect rect = tdad_rect_for_card ((TdadPoint){ x, rects[link.to].y });

    if (is_placed (&rects[link.from]))
      continue;
    while (tdad_occupancy_find (taken, tdad_rect_grow (rect, 0, LEAST_GAP_Y)))
      rect.y += TDAD_ROW_PITCH;
    rects[link.from] = rect;
    tdad_occupancy_add (taken, &rects[link.from]);
  }
}

TdadRect *
tdad_place_cards (const TdadPlacement *self, gboolean *is_improvised)
{
  TdadRect *rects = g_new0 (TdadRect, self->n_cards);
  guint n_placed = 0;

  *is_improvised = FALSE;
  if (place_stored (self, choose_spread (self), (TdadPoint){ 0, 0 }, rects) == self->n_cards)
    return rects;
  for (guint i = 0; i < self->n_own; i++)
    n_placed += is_placed (&rects[i]);

  /* One position among several cards is no arrangement worth keeping. */
  *is_improvised = n_placed <= 1 && n_placed < self->n_own && !self->is_exact;
  if (*is_improvised)
    memset (rects, 0, self->n_cards * sizeof *rects);
  place_in_columns (self, *is_improvised ? self->n_cards : self->n_own, rects);
  place_ghosts (self, rects);
  return rects;
}
