#include "ui/canvas/tdad-level.h"
#include "graph/tdad-lookup.h"

static void
add_card (TdadLevel *self, GHashTable *numbers, const TdadNode *node)
{
  g_ptr_array_add (self->nodes, (gpointer)node);
  g_hash_table_insert (numbers, (gpointer)node, GUINT_TO_POINTER (self->nodes->len));
}

static void
add_ghosts_below (TdadLevel *self, GHashTable *numbers, const TdadNode *holder)
{
  for (guint i = 0; holder->children && i < holder->children->len; i++) {
    const TdadNode *node = holder->children->pdata[i];

    for (guint j = 0; j < node->prerequisites->len; j++) {
      const TdadNode *needed = node->prerequisites->pdata[j];

      if (!tdad_node_is_within (needed, self->folder) && !tdad_node_is_within (self->folder, needed)
          && !g_hash_table_contains (numbers, needed))
        add_card (self, numbers, needed);
    }
    add_ghosts_below (self, numbers, node);
  }
}

/* @linked_to holds, for each card, one more than the last card that it was linked to. */
static void
add_links_into (TdadLevel *self, GHashTable *numbers, const TdadNode *node, guint to,
                guint *linked_to)
{
  for (guint i = 0; i < node->prerequisites->len; i++) {
    guint number = 0;

    for (const TdadNode *each = node->prerequisites->pdata[i]; each && !number; each = each->parent)
      number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, each));
    if (number > 0 && number != to + 1 && linked_to[number - 1] != to + 1) {
      TdadLink link = { .from = number - 1, .to = to };

      linked_to[link.from] = to + 1;
      g_array_append_val (self->links, link);
    }
  }
  for (guint i = 0; node->children && i < node->children->len; i++)
    add_links_into (self, numbers, node->children->pdata[i], to, linked_to);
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

/* Returns whether it had to improvise. */
static gboolean
place (TdadLevel *self, GHashTable *places)
{
  g_autofree const TdadPoint **wanted = g_new0 (const TdadPoint *, self->nodes->len);
  TdadPlacement placement = { wanted, self->nodes->len, self->n_own, self->links,
                              places || self->folder->has_exact_positions };
  gboolean is_improvised;

  for (guint i = 0; i < self->nodes->len; i++)
    wanted[i] = find_wanted (self->nodes->pdata[i], self->folder, places);
  g_free (self->rects);
  self->rects = tdad_place_cards (&placement, &is_improvised);
  return is_improvised;
}

TdadLevel *
tdad_level_new (const TdadNode *folder, gboolean has_ghosts, GHashTable *places,
                GHashTable *fallback)
{
  TdadLevel *self = g_new0 (TdadLevel, 1);
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL); /* node → its index + 1 */

  self->folder = folder;
  self->nodes = g_ptr_array_new ();
  self->n_own = folder->children->len;
  for (guint i = 0; i < self->n_own; i++)
    add_card (self, numbers, folder->children->pdata[i]);
  if (has_ghosts)
    add_ghosts_below (self, numbers, folder);

  g_autofree guint *linked_to = g_new0 (guint, self->nodes->len);
  self->links = g_array_new (FALSE, FALSE, sizeof (TdadLink));
  for (guint i = 0; i < self->n_own; i++)
    add_links_into (self, numbers, self->nodes->pdata[i], i, linked_to);

  self->is_improvised = place (self, places);
  if (self->is_improvised && fallback)
    place (self, fallback);
  return self;
}

void
tdad_level_free (TdadLevel *self)
{
  g_array_unref (self->links);
  g_ptr_array_unref (self->nodes);
  g_free (self->rects);
  g_free (self);
}

GHashTable *
tdad_level_list_places (const TdadLevel *self)
{
  GHashTable *places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < self->nodes->len; i++) {
    TdadPoint corner = { self->rects[i].x, self->rects[i].y };

    g_hash_table_insert (places, tdad_node_dup_target (self->nodes->pdata[i]),
                         g_memdup2 (&corner, sizeof corner));
  }
  return places;
}

guint
tdad_level_hash_shape (const TdadLevel *self)
{
  guint hash = 1;

  for (guint i = 0; i < self->nodes->len; i++)
    hash = hash * 31 + g_str_hash (((TdadNode *)self->nodes->pdata[i])->key);
  for (guint i = 0; i < self->links->len; i++) {
    TdadLink link = g_array_index (self->links, TdadLink, i);

    hash = (hash * 31 + link.from) * 31 + link.to;
  }
  return hash;
}
