#include "ui/canvas/tdad-scene.h"
#include <math.h>

/* Finding cards, links and free room in a scene. */

#define CLEARANCE 16
#define FARTHEST_ROOM 40 /* in steps of the grid */

const TdadNode *
tdad_scene_find_at (const TdadScene *self, TdadPoint point)
{
  const TdadRect *rect
      = tdad_occupancy_find (self->occupancy, (TdadRect){ point.x, point.y, 0, 0 });

  return rect ? self->nodes->pdata[rect - self->rects] : NULL;
}

/* With a direction, only cards that way count, and straying from it costs extra. */
static const TdadNode *
find_closest (const TdadScene *self, TdadPoint origin, const TdadPoint *direction)
{
  const TdadNode *best = NULL;
  double least = INFINITY;

  for (guint i = 0; i < self->nodes->len; i++) {
    TdadPoint center = tdad_rect_center (self->rects[i]);
    double dx = center.x - origin.x, dy = center.y - origin.y;
    double cost = hypot (dx, dy);

    if (direction && dx * direction->x + dy * direction->y < 1)
      continue;
    if (direction)
      cost += 2 * fabs (dx * direction->y - dy * direction->x);
    if (cost < least) {
      least = cost;
      best = self->nodes->pdata[i];
    }
  }
  return best;
}

const TdadNode *
tdad_scene_find_nearest (const TdadScene *self, TdadPoint point)
{
  return find_closest (self, point, NULL);
}

const TdadNode *
tdad_scene_find_next (const TdadScene *self, const TdadNode *node, TdadPoint direction)
{
  const TdadRect *rect = tdad_scene_get_rect (self, node);

  return rect ? find_closest (self, tdad_rect_center (*rect), &direction) : NULL;
}

int
tdad_scene_find_link_at (TdadScene *self, TdadPoint point, double reach)
{
  TdadRect near
      = tdad_rect_grow (tdad_rect_between (point, point), TDAD_ROUTE_REACH, TDAD_ROUTE_REACH);
  int best = -1;

  for (guint i = 0; i < self->links->len; i++) {
    TdadLink link = g_array_index (self->links, TdadLink, i);

    if (!tdad_rect_overlaps (tdad_rect_union (self->rects[link.from], self->rects[link.to]), near))
      continue;

    double distance = tdad_curve_measure_distance (tdad_scene_get_curve (self, i), point);
    if (distance <= reach) {
      reach = distance;
      best = (int)i;
    }
  }
  return best;
}

static gboolean
is_clear (const TdadScene *self, TdadRect rect, GHashTable *leaving)
{
  return !tdad_occupancy_find_other (self->occupancy, tdad_rect_grow (rect, CLEARANCE, CLEARANCE),
                                     leaving);
}

static gboolean
are_clear (const TdadScene *self, GHashTable *rects, TdadPoint shift)
{
  GHashTableIter iter;
  gpointer rect;

  g_hash_table_iter_init (&iter, rects);
  while (g_hash_table_iter_next (&iter, &rect, NULL))
    if (!is_clear (self, tdad_rect_shift (*(TdadRect *)rect, shift), rects))
      return FALSE;
  return TRUE;
}

static GHashTable *
collect_rects (const TdadScene *self, GHashTable *nodes)
{
  GHashTable *rects = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->nodes->len; i++)
    if (g_hash_table_contains (nodes, self->nodes->pdata[i]))
      g_hash_table_add (rects, &self->rects[i]);
  return rects;
}

gboolean
tdad_scene_has_room (const TdadScene *self, GHashTable *nodes, TdadPoint shift)
{
  g_autoptr (GHashTable) rects = collect_rects (self, nodes);

  return are_clear (self, rects, shift);
}

static gboolean
find_clear_shift (const TdadScene *self, GHashTable *rects, TdadPoint *shift)
{
  TdadPoint start = *shift;
  double least = are_clear (self, rects, start) ? 0 : INFINITY;

  for (int column = -FARTHEST_ROOM; column <= FARTHEST_ROOM; column++)
    for (int row = -FARTHEST_ROOM; row <= FARTHEST_ROOM; row++) {
      TdadPoint candidate = { start.x + column * TDAD_GRID_PITCH, start.y + row * TDAD_GRID_PITCH };

      if (hypot (column, row) <= least && are_clear (self, rects, candidate)) {
        least = hypot (column, row);
        *shift = candidate;
      }
    }
  return isfinite (least);
}

TdadPoint
tdad_scene_find_shift (const TdadScene *self, GHashTable *nodes, TdadPoint shift)
{
  g_autoptr (GHashTable) rects = collect_rects (self, nodes);

  return find_clear_shift (self, rects, &shift) ? shift : (TdadPoint){ 0, 0 };
}

TdadPoint
tdad_scene_find_room (const TdadScene *self, TdadPoint corner)
{
  g_autoptr (GHashTable) rects = g_hash_table_new (NULL, NULL);
  TdadRect roomy = tdad_rect_grow (tdad_rect_for_card ((TdadPoint){ 0, 0 }), 2 * TDAD_GRID_PITCH,
                                   TDAD_GRID_PITCH);
  TdadPoint shift = tdad_point_snap (corner);

  g_hash_table_add (rects, &roomy);
  if (find_clear_shift (self, rects, &shift))
    return shift;
  return tdad_point_snap (
      (TdadPoint){ self->bounds.x, self->bounds.y + self->bounds.height + 2 * TDAD_GRID_PITCH });
}
