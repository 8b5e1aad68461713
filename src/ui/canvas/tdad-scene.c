#include "ui/canvas/tdad-scene.h"
#include "ui/canvas/tdad-spacing.h"

int
tdad_scene_get_index (const TdadScene *self, const TdadNode *node)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self->indexes, node)) - 1;
}

const TdadRect *
tdad_scene_get_rect (const TdadScene *self, const TdadNode *node)
{
  int index = tdad_scene_get_index (self, node);

  return index >= 0 ? &self->rects[index] : NULL;
}

const TdadLevel *
tdad_scene_get_level (const TdadScene *self, const TdadNode *node)
{
  return node && node->children ? g_hash_table_lookup (self->levels_by_folder, node) : NULL;
}

const TdadLevel *
tdad_scene_get_level_around (const TdadScene *self, const TdadNode *node)
{
  int frame = self->frames[tdad_scene_get_index (self, node)];

  return frame < 0 ? self->levels->pdata[0] : tdad_scene_get_level (self, node->parent);
}

static int
find_holder (const TdadScene *self, const TdadNode *node)
{
  int index = -1;

  for (; node && index < 0; node = node->parent)
    index = tdad_scene_get_index (self, node);
  return index;
}

const TdadNode *
tdad_scene_find_holder (const TdadScene *self, const TdadNode *node)
{
  int index = find_holder (self, node);

  return index >= 0 ? self->nodes->pdata[index] : NULL;
}

static GHashTable *
find_places (GHashTable *by_folder, const TdadNode *folder)
{
  return by_folder ? g_hash_table_lookup (by_folder, folder->key) : NULL;
}

/* From the inside out, since a frame is as large as what is in it. */
static TdadLevel *
add_level (TdadScene *self, const TdadNode *folder, const TdadSceneRules *rules)
{
  TdadLevel *level
      = tdad_level_new (folder, self->levels->len == 0, find_places (rules->places, folder),
                        find_places (rules->fallback, folder));
  gboolean has_frames = FALSE;

  g_ptr_array_add (self->levels, level);
  g_hash_table_insert (self->levels_by_folder, (gpointer)folder, level);
  for (guint i = 0; rules->expanded && i < level->n_own; i++)
    if (g_hash_table_contains (rules->expanded, level->nodes->pdata[i])) {
      TdadRect inside = add_level (self, level->nodes->pdata[i], rules)->bounds;

      level->rects[i].width = inside.width + 2 * TDAD_FRAME_PADDING;
      level->rects[i].height = inside.height + TDAD_FRAME_TOP + TDAD_FRAME_PADDING;
      has_frames = TRUE;
    }
  if (has_frames)
    tdad_make_room (level->rects, level->nodes->len);

  /* An empty frame has room for its first card. */
  level->bounds = tdad_rect_for_card ((TdadPoint){ 0, 0 });
  for (guint i = 0; i < level->nodes->len; i++)
    level->bounds = i == 0 ? level->rects[i] : tdad_rect_union (level->bounds, level->rects[i]);
  return level;
}

static void
add_cards (TdadScene *self, const TdadLevel *level, int frame)
{
  for (guint i = 0; i < level->nodes->len; i++) {
    const TdadNode *node = level->nodes->pdata[i];
    TdadLevel *inside = (TdadLevel *)tdad_scene_get_level (self, node);
    guint index = self->nodes->len;
    TdadRect rect = tdad_rect_shift (level->rects[i], level->origin);

    self->rects[index] = rect;
    self->frames[index] = frame;
    self->n_own += i < level->n_own;
    g_ptr_array_add (self->nodes, (gpointer)node);
    g_hash_table_insert (self->indexes, (gpointer)node, GUINT_TO_POINTER (index + 1));
    if (!inside) {
      tdad_occupancy_add (self->occupancy, &self->rects[index]);
      continue;
    }
    g_array_append_val (self->frame_indexes, index);
    inside->origin = (TdadPoint){ rect.x + TDAD_FRAME_PADDING - inside->bounds.x,
                                  rect.y + TDAD_FRAME_TOP - inside->bounds.y };
    add_cards (self, inside, (int)index);
  }
}

typedef void (*LinkVisitor) (const TdadNode *prerequisite, const TdadNode *dependant,
                             gpointer data);

/* The links that end at @node's card: its own, and those of what it hides. */
static void
visit_links_into (const TdadScene *self, const TdadNode *node, LinkVisitor visit, gpointer data)
{
  for (guint i = 0; i < node->prerequisites->len; i++)
    visit (node->prerequisites->pdata[i], node, data);
  for (guint i = 0; node->children && !tdad_scene_get_level (self, node) && i < node->children->len;
       i++)
    visit_links_into (self, node->children->pdata[i], visit, data);
}

typedef struct {
  TdadScene *scene;
  guint to;
  guint first;  /* of the arrows into that card */
  guint *ended; /* for each card, one more than the index of the last arrow from it */
} Linking;

static void
add_link (const TdadNode *prerequisite, const TdadNode *dependant, gpointer data)
{
  Linking *linking = data;
  TdadScene *self = linking->scene;
  int from = find_holder (self, prerequisite);
  const TdadNode *end = self->nodes->pdata[linking->to];

  /* No arrow can join a frame to what is in it. */
  if (from < 0 || tdad_node_is_within (self->nodes->pdata[from], end)
      || tdad_node_is_within (end, self->nodes->pdata[from]))
    return;
  if (linking->ended[from] <= linking->first) {
    TdadLink link = { .from = from, .to = linking->to };

    g_array_append_val (self->links, link);
    linking->ended[from] = self->links->len;
  }
  g_array_index (self->links, TdadLink, linking->ended[from] - 1).is_in_cycle
      |= tdad_cycles_have_link (self->cycles, prerequisite, dependant);
}

TdadScene *
tdad_scene_new (const TdadGraph *graph, const TdadNode *folder, const TdadSceneRules *rules)
{
  TdadScene *self = g_new0 (TdadScene, 1);
  guint n_cards = 0;

  self->levels = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_level_free);
  self->levels_by_folder = g_hash_table_new (NULL, NULL);
  self->bounds = add_level (self, folder, rules)->bounds;
  for (guint i = 0; i < self->levels->len; i++)
    n_cards += ((TdadLevel *)self->levels->pdata[i])->nodes->len;

  self->nodes = g_ptr_array_sized_new (n_cards);
  self->rects = g_new0 (TdadRect, n_cards);
  self->frames = g_new0 (int, n_cards);
  self->indexes = g_hash_table_new (NULL, NULL);
  self->frame_indexes = g_array_new (FALSE, FALSE, sizeof (guint));
  self->occupancy = tdad_occupancy_new ();
  add_cards (self, self->levels->pdata[0], -1);

  g_autofree guint *ended = g_new0 (guint, n_cards);
  self->cycles = tdad_cycles_new (graph);
  self->links = g_array_new (FALSE, FALSE, sizeof (TdadLink));
  for (guint i = 0; i < self->n_own; i++)
    visit_links_into (self, self->nodes->pdata[i], add_link,
                      &(Linking){ self, i, self->links->len, ended });
  self->curves = g_new0 (TdadCurve *, self->links->len);
  return self;
}

void
tdad_scene_free (TdadScene *self)
{
  for (guint i = 0; i < self->links->len; i++)
    g_free (self->curves[i]);
  g_free (self->curves);
  tdad_cycles_free (self->cycles);
  tdad_occupancy_free (self->occupancy);
  g_hash_table_unref (self->indexes);
  g_hash_table_unref (self->levels_by_folder);
  g_array_unref (self->frame_indexes);
  g_array_unref (self->links);
  g_ptr_array_unref (self->levels);
  g_ptr_array_unref (self->nodes);
  g_free (self->frames);
  g_free (self->rects);
  g_free (self);
}

typedef struct {
  const TdadScene *scene;
  const TdadNode *from;
  GPtrArray *pairs;
} Listing;

static void
list_link (const TdadNode *prerequisite, const TdadNode *dependant, gpointer data)
{
  Listing *listing = data;

  if (tdad_scene_find_holder (listing->scene, prerequisite) != listing->from)
    return;
  g_ptr_array_add (listing->pairs, (gpointer)prerequisite);
  g_ptr_array_add (listing->pairs, (gpointer)dependant);
}

GPtrArray *
tdad_scene_list_links (const TdadScene *self, const TdadNode *from, const TdadNode *to)
{
  Listing listing = { self, from, g_ptr_array_new () };

  visit_links_into (self, to, list_link, &listing);
  return listing.pairs;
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
