#include "ui/canvas/tdad-scene.h"
#include "ui/canvas/tdad-spacing.h"
#include <math.h>

/* Finding cards, links and free room in a scene. */

#define FARTHEST_ROOM 40 /* in steps of the grid */

/* Cards that are dropped within this distance of their frame stay in it. */
#define FRAME_REACH (TDAD_CARD_WIDTH / 2.0)

const TdadNode *
tdad_scene_find_at (const TdadScene *self, TdadPoint point)
{
  const TdadRect *rect
      = tdad_occupancy_find (self->occupancy, (TdadRect){ point.x, point.y, 0, 0 });

  return rect ? self->nodes->pdata[rect - self->rects] : NULL;
}

const TdadNode *
tdad_scene_find_folder_at (const TdadScene *self, TdadPoint point, GHashTable *ignored)
{
  int found = -1;

  for (guint i = 0; i < self->frame_indexes->len; i++) {
    guint index = g_array_index (self->frame_indexes, guint, i);

    if (self->frames[index] == found && tdad_rect_holds_point (self->rects[index], point)
        && !(ignored && g_hash_table_contains (ignored, self->nodes->pdata[index])))
      found = (int)index;
  }
  return found >= 0 ? self->nodes->pdata[found] : ((TdadLevel *)self->levels->pdata[0])->folder;
}

const TdadNode *
tdad_scene_find_destination (const TdadScene *self, GHashTable *nodes, const TdadNode *dragged,
                             TdadPoint point)
{
  const TdadNode *card = tdad_scene_find_at (self, point);
  const TdadNode *folder = tdad_scene_find_folder_at (self, point, nodes);
  const TdadNode *home = tdad_scene_get_level_around (self, dragged)->folder;
  const TdadRect *frame = tdad_scene_get_rect (self, home);

  if (card && card->kind == TDAD_NODE_FOLDER && card->parent == folder
      && !g_hash_table_contains (nodes, card))
    return card;
  if (folder == home
      || (tdad_node_is_within (home, folder)
          && tdad_rect_holds_point (tdad_rect_grow (*frame, FRAME_REACH, FRAME_REACH), point)))
    return NULL;
  return folder;
}

gboolean
tdad_scene_is_in_band (const TdadScene *self, guint index, TdadRect band)
{
  return tdad_scene_get_level (self, self->nodes->pdata[index])
             ? tdad_rect_holds (band, self->rects[index])
             : tdad_rect_overlaps (band, self->rects[index]);
}

/* The point from which the arrow keys measure. For a frame it is on the title, above the first
 * column of cards. */
static TdadPoint
get_key_point (const TdadScene *self, guint index)
{
  TdadRect rect = self->rects[index];

  if (!tdad_scene_get_level (self, self->nodes->pdata[index]))
    return tdad_rect_center (rect);
  return (TdadPoint){ rect.x + TDAD_FRAME_PADDING + TDAD_CARD_WIDTH / 2.0,
                      rect.y + TDAD_CARD_HEIGHT / 2.0 };
}

/* With a direction, only cards that way count, and straying from it costs extra. */
static const TdadNode *
find_closest (const TdadScene *self, TdadPoint origin, const TdadPoint *direction)
{
  const TdadNode *best = NULL;
  double least = INFINITY;

  for (guint i = 0; i < self->nodes->len; i++) {
    TdadPoint center = get_key_point (self, i);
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
  int index = tdad_scene_get_index (self, node);

  if (index < 0)
    return NULL;

  TdadPoint origin = get_key_point (self, index);
  return find_closest (self, origin, &direction);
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

/* Something that looks for room among the cards of one frame. It may reach beyond that frame, since
 * frames make room for each other. */
typedef struct {
  TdadRect rect;
  int frame;
} Seeker;

typedef struct {
  const TdadScene *scene;
  GArray *seekers;
  gboolean *is_leaving; /* by index */
  int frame;            /* of the seeker that is being tried */
} Search;

static void
clear_search (Search *search)
{
  g_array_unref (search->seekers);
  g_free (search->is_leaving);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, clear_search)

static Search
start_search (const TdadScene *self, GPtrArray *nodes)
{
  Search search = { self, g_array_new (FALSE, FALSE, sizeof (Seeker)),
                    g_new0 (gboolean, self->nodes->len), -1 };

  for (guint i = 0; nodes && i < nodes->len; i++) {
    int index = tdad_scene_get_index (self, nodes->pdata[i]);
    Seeker seeker = { self->rects[index], self->frames[index] };

    search.is_leaving[index] = TRUE;
    g_array_append_val (search.seekers, seeker);
  }
  return search;
}

static gboolean
is_obstacle (const TdadRect *rect, gpointer data)
{
  const Search *search = data;
  gsize index = rect - search->scene->rects;

  return search->scene->frames[index] == search->frame && !search->is_leaving[index];
}

static gboolean
is_clear (Search *search, TdadRect area)
{
  const TdadScene *self = search->scene;

  for (guint i = 0; i < self->frame_indexes->len; i++) {
    const TdadRect *frame = &self->rects[g_array_index (self->frame_indexes, guint, i)];

    if (is_obstacle (frame, search) && tdad_rect_overlaps (*frame, area))
      return FALSE;
  }
  return !tdad_occupancy_find_where (self->occupancy, area, is_obstacle, search);
}

static gboolean
are_clear (Search *search, TdadPoint shift)
{
  for (guint i = 0; i < search->seekers->len; i++) {
    Seeker seeker = g_array_index (search->seekers, Seeker, i);

    search->frame = seeker.frame;
    if (!is_clear (search, tdad_rect_grow (tdad_rect_shift (seeker.rect, shift), TDAD_CLEARANCE,
                                           TDAD_CLEARANCE)))
      return FALSE;
  }
  return TRUE;
}

gboolean
tdad_scene_has_room (const TdadScene *self, GPtrArray *nodes, TdadPoint shift)
{
  g_auto (Search) search = start_search (self, nodes);

  return are_clear (&search, shift);
}

static gboolean
find_clear_shift (Search *search, TdadPoint *shift)
{
  TdadPoint start = *shift;
  double least = are_clear (search, start) ? 0 : INFINITY;

  for (int column = -FARTHEST_ROOM; column <= FARTHEST_ROOM; column++)
    for (int row = -FARTHEST_ROOM; row <= FARTHEST_ROOM; row++) {
      TdadPoint candidate = { start.x + column * TDAD_GRID_PITCH, start.y + row * TDAD_GRID_PITCH };

      if (hypot (column, row) <= least && are_clear (search, candidate)) {
        least = hypot (column, row);
        *shift = candidate;
      }
    }
  return isfinite (least);
}

TdadPoint
tdad_scene_find_shift (const TdadScene *self, GPtrArray *nodes, TdadPoint shift)
{
  g_auto (Search) search = start_search (self, nodes);

  return find_clear_shift (&search, &shift) ? shift : (TdadPoint){ 0, 0 };
}

TdadPoint
tdad_scene_find_room (const TdadScene *self, const TdadLevel *level, TdadPoint corner)
{
  g_auto (Search) search = start_search (self, NULL);
  Seeker seeker = {
    tdad_rect_grow (tdad_rect_for_card (level->origin), 2 * TDAD_GRID_PITCH, TDAD_GRID_PITCH),
    tdad_scene_get_index (self, level->folder),
  };
  TdadPoint place
      = tdad_point_snap ((TdadPoint){ corner.x - level->origin.x, corner.y - level->origin.y });

  g_array_append_val (search.seekers, seeker);
  if (find_clear_shift (&search, &place))
    return place;
  return tdad_point_snap (
      (TdadPoint){ level->bounds.x, level->bounds.y + level->bounds.height + 2 * TDAD_GRID_PITCH });
}

TdadPoint
tdad_scene_find_next_room (const TdadScene *self, const TdadLevel *level, const TdadNode *after)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (TdadPoint));
  TdadPoint beside;
  gboolean is_beside = FALSE;

  for (guint i = 0; i < level->nodes->len; i++) {
    TdadRect rect = tdad_rect_shift (level->rects[i], level->origin);
    /* A frame counts as cards in its first and its last corner. */
    TdadPoint ends[]
        = { { rect.x, rect.y },
            { rect.x + rect.width - TDAD_CARD_WIDTH, rect.y + rect.height - TDAD_CARD_HEIGHT } };

    if (i < level->n_own)
      g_array_append_vals (corners, ends, rect.width > TDAD_CARD_WIDTH ? 2 : 1);
    if (level->nodes->pdata[i] == after) {
      beside = (TdadPoint){ ends[1].x, rect.y };
      is_beside = TRUE;
    }
  }
  return tdad_scene_find_room (self, level,
                               corners->len == 0
                                   ? level->origin
                                   : tdad_grid_find_next ((TdadPoint *)corners->data, corners->len,
                                                          is_beside ? &beside : NULL));
}
