#include "ui/canvas/tdad-scene.h"
#include <math.h>

static gboolean
find_index (const TdadScene *self, const TdadNode *node, guint *index)
{
  gpointer value = NULL;
  gboolean found = g_hash_table_lookup_extended (self->indexes, node, NULL, &value);

  *index = GPOINTER_TO_UINT (value);
  return found;
}

/* The card that is @node, or the folder that holds it. */
static gboolean
find_holder (const TdadScene *self, const TdadNode *node, guint *index)
{
  for (; node; node = node->parent)
    if (find_index (self, node, index))
      return TRUE;
  return FALSE;
}

/* @linked_to holds, for each card, one more than the last card that it was linked to. */
static void
add_links_into (TdadScene *self, const TdadNode *node, guint to, guint *linked_to)
{
  for (guint i = 0; i < node->prerequisites->len; i++) {
    TdadLink link = { 0, to };

    if (find_holder (self, node->prerequisites->pdata[i], &link.from) && link.from != to
        && linked_to[link.from] != to + 1) {
      linked_to[link.from] = to + 1;
      g_array_append_val (self->links, link);
    }
  }
  for (guint i = 0; node->kind == TDAD_NODE_FOLDER && i < node->children->len; i++)
    add_links_into (self, node->children->pdata[i], to, linked_to);
}

TdadScene *
tdad_scene_new (const TdadNode *folder)
{
  TdadScene *self = g_new0 (TdadScene, 1);
  g_autofree guint *linked_to = g_new0 (guint, folder->children->len);

  self->nodes = folder->children;
  self->indexes = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < self->nodes->len; i++)
    g_hash_table_insert (self->indexes, self->nodes->pdata[i], GUINT_TO_POINTER (i));

  self->links = g_array_new (FALSE, FALSE, sizeof (TdadLink));
  for (guint i = 0; i < self->nodes->len; i++)
    add_links_into (self, self->nodes->pdata[i], i, linked_to);
  self->curves = g_new0 (TdadCurve *, self->links->len);

  self->rects = tdad_place_cards (self->nodes, self->links);
  self->occupancy = tdad_occupancy_new ();
  for (guint i = 0; i < self->nodes->len; i++) {
    tdad_occupancy_add (self->occupancy, &self->rects[i]);
    self->bounds = i == 0 ? self->rects[i] : tdad_rect_union (self->bounds, self->rects[i]);
  }
  return self;
}

void
tdad_scene_free (TdadScene *self)
{
  for (guint i = 0; i < self->links->len; i++)
    g_free (self->curves[i]);
  g_free (self->curves);
  tdad_occupancy_free (self->occupancy);
  g_hash_table_unref (self->indexes);
  g_array_unref (self->links);
  g_free (self->rects);
  g_free (self);
}

const TdadRect *
tdad_scene_get_rect (const TdadScene *self, const TdadNode *node)
{
  guint index;

  return find_index (self, node, &index) ? &self->rects[index] : NULL;
}

const TdadCurve *
tdad_scene_get_curve (TdadScene *self, guint link)
{
  if (!self->curves[link]) {
    TdadLink ends = g_array_index (self->links, TdadLink, link);
    TdadCurve curve
        = tdad_route_find (self->rects[ends.from], self->rects[ends.to], self->occupancy);

    self->curves[link] = g_memdup2 (&curve, sizeof curve);
  }
  return self->curves[link];
}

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
