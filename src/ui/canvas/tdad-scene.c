#include "ui/canvas/tdad-scene.h"
#include "graph/tdad-lookup.h"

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

static void
add_card (TdadScene *self, const TdadNode *node)
{
  g_hash_table_insert (self->indexes, (gpointer)node, GUINT_TO_POINTER (self->nodes->len));
  g_ptr_array_add (self->nodes, (gpointer)node);
}

static void
add_ghosts_below (TdadScene *self, const TdadNode *holder, const TdadNode *folder)
{
  for (guint i = 0; holder->children && i < holder->children->len; i++) {
    const TdadNode *node = holder->children->pdata[i];

    for (guint j = 0; j < node->prerequisites->len; j++) {
      const TdadNode *needed = node->prerequisites->pdata[j];

      if (!tdad_node_is_within (needed, folder) && !tdad_node_is_within (folder, needed)
          && !g_hash_table_contains (self->indexes, needed))
        add_card (self, needed);
    }
    add_ghosts_below (self, node, folder);
  }
}

static const TdadPoint *
find_wanted (const TdadNode *node, const TdadNode *folder, GHashTable *places)
{
  if (places) {
    g_autofree char *target = tdad_node_dup_target (node);

    return g_hash_table_lookup (places, target);
  }
  if (node->parent != folder)
    return g_hash_table_lookup (folder->ghost_positions, node);
  return node->has_position ? &node->position : NULL;
}

static void
place (TdadScene *self, const TdadNode *folder, GHashTable *places)
{
  g_autofree const TdadPoint **wanted = g_new0 (const TdadPoint *, self->nodes->len);
  TdadPlacement placement = { wanted, self->nodes->len, self->n_own, self->links,
                              places || folder->has_exact_positions };

  for (guint i = 0; i < self->nodes->len; i++)
    wanted[i] = find_wanted (self->nodes->pdata[i], folder, places);
  self->rects = tdad_place_cards (&placement, &self->is_improvised);
}

TdadScene *
tdad_scene_new (const TdadNode *folder, GHashTable *places)
{
  TdadScene *self = g_new0 (TdadScene, 1);

  self->nodes = g_ptr_array_new ();
  self->indexes = g_hash_table_new (NULL, NULL);
  self->n_own = folder->children->len;
  for (guint i = 0; i < self->n_own; i++)
    add_card (self, folder->children->pdata[i]);
  add_ghosts_below (self, folder, folder);

  g_autofree guint *linked_to = g_new0 (guint, self->nodes->len);
  self->links = g_array_new (FALSE, FALSE, sizeof (TdadLink));
  for (guint i = 0; i < self->n_own; i++)
    add_links_into (self, self->nodes->pdata[i], i, linked_to);
  self->curves = g_new0 (TdadCurve *, self->links->len);

  place (self, folder, places);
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
  g_ptr_array_unref (self->nodes);
  g_free (self->rects);
  g_free (self);
}

const TdadRect *
tdad_scene_get_rect (const TdadScene *self, const TdadNode *node)
{
  guint index;

  return find_index (self, node, &index) ? &self->rects[index] : NULL;
}

GHashTable *
tdad_scene_list_places (const TdadScene *self)
{
  GHashTable *places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < self->nodes->len; i++) {
    TdadPoint corner = { self->rects[i].x, self->rects[i].y };

    g_hash_table_insert (places, tdad_node_dup_target (self->nodes->pdata[i]),
                         g_memdup2 (&corner, sizeof corner));
  }
  return places;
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
