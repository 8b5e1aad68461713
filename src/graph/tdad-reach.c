#include "graph/tdad-reach.h"

/* The walks go over moments, as in tdad-order.c: each node's start and its end, numbered
 * 2 × index and 2 × index + 1. */
#define START(node) ((gsize)2 * (node)->index)
#define END(node) ((gsize)2 * (node)->index + 1)

typedef struct {
  guint moment, turn;
} Visit;

/* Sets @neighbour to the next moment that @visit's moment waits for. Going downstream, it is the
 * next moment that waits for @visit's. Returns FALSE when there are no more. */
static gboolean
take_neighbour (const TdadGraph *graph, TdadReach way, Visit *visit, guint *neighbour)
{
  const TdadNode *node = graph->nodes->pdata[visit->moment / 2];
  gboolean is_upstream = way == TDAD_REACH_UPSTREAM;
  gboolean leads_inside = (gboolean)(visit->moment % 2) == is_upstream;
  const TdadNode *first = leads_inside ? node : node->parent;
  GPtrArray *links = is_upstream ? node->prerequisites : node->dependants;
  GPtrArray *others = leads_inside ? node->children : links;
  guint turn = visit->turn++ + (first == NULL);

  if (turn > (others ? others->len : 0))
    return FALSE;
  g_assert (turn > 0 || first != NULL);
  if (turn == 0)
    *neighbour = is_upstream ? START (first) : END (first);
  else
    *neighbour = START ((TdadNode *)others->pdata[turn - 1]) + is_upstream;
  return TRUE;
}

/* Gives @label to each moment without one that can be reached from @first. Appends them to
 * @finished, if that is not NULL, each after those that it leads to. */
static void
flood (const TdadGraph *graph, TdadReach way, guint first, guint label, guint *labels,
       GArray *finished)
{
  if (labels[first])
    return;

  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  Visit next = { first, 0 };

  labels[first] = label;
  g_array_append_val (stack, next);
  while (stack->len > 0) {
    Visit *top = &g_array_index (stack, Visit, stack->len - 1);

    if (!take_neighbour (graph, way, top, &next.moment)) {
      if (finished)
        g_array_append_val (finished, top->moment);
      g_array_set_size (stack, stack->len - 1);
    } else if (!labels[next.moment]) {
      labels[next.moment] = label;
      g_array_append_val (stack, next);
    }
  }
}

static void
pass_to_folders (const TdadGraph *graph, guint8 *flags)
{
  for (guint i = graph->nodes->len; i-- > 1;)
    flags[((TdadNode *)graph->nodes->pdata[i])->parent->index] |= flags[i];
}

guint8 *
tdad_graph_find_reach (const TdadGraph *graph, const TdadNode *node)
{
  gsize n_nodes = graph->nodes->len;
  g_autofree guint *up = g_new0 (guint, 2 * n_nodes), *down = g_new0 (guint, 2 * n_nodes);
  g_autofree guint8 *flags = g_new0 (guint8, n_nodes);
  gboolean is_joined = FALSE;

  flood (graph, TDAD_REACH_UPSTREAM, END (node), TDAD_REACH_UPSTREAM, up, NULL);
  flood (graph, TDAD_REACH_DOWNSTREAM, START (node), TDAD_REACH_DOWNSTREAM, down, NULL);
  for (guint i = 0; i < n_nodes; i++) {
    const TdadNode *each = graph->nodes->pdata[i];

    flags[i] = up[END (each)] | down[START (each)];
    is_joined |= flags[i] && !tdad_node_is_within (each, node);
  }
  pass_to_folders (graph, flags);
  return is_joined ? g_steal_pointer (&flags) : NULL;
}

struct TdadCycles {
  guint *components; /* by moment; those of one component all wait for each other */
  guint8 *is_touched;
};

/* Kosaraju's algorithm. */
static guint *
find_components (const TdadGraph *graph)
{
  guint n_moments = 2 * graph->nodes->len;
  g_autofree guint *seen = g_new0 (guint, n_moments);
  g_autoptr (GArray) finished = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_moments);
  guint *components = g_new0 (guint, n_moments);

  flood (graph, TDAD_REACH_UPSTREAM, END (graph->root), 1, seen, finished);
  for (guint i = finished->len; i-- > 0;)
    flood (graph, TDAD_REACH_DOWNSTREAM, g_array_index (finished, guint, i), i + 1, components,
           NULL);
  return components;
}

TdadCycles *
tdad_cycles_new (const TdadGraph *graph)
{
  TdadCycles *self = g_new0 (TdadCycles, 1);

  self->components = find_components (graph);
  self->is_touched = g_new0 (guint8, graph->nodes->len);
  for (guint i = 0; i < graph->nodes->len; i++) {
    const TdadNode *node = graph->nodes->pdata[i];

    for (guint j = 0; j < node->prerequisites->len; j++) {
      const TdadNode *needed = node->prerequisites->pdata[j];

      if (tdad_cycles_have_link (self, needed, node))
        self->is_touched[i] = self->is_touched[needed->index] = TRUE;
    }
  }
  pass_to_folders (graph, self->is_touched);
  return self;
}

void
tdad_cycles_free (TdadCycles *self)
{
  g_free (self->components);
  g_free (self->is_touched);
  g_free (self);
}

gboolean
tdad_cycles_have_link (const TdadCycles *self, const TdadNode *prerequisite,
                       const TdadNode *dependant)
{
  return self->components[END (prerequisite)] == self->components[START (dependant)];
}

gboolean
tdad_cycles_touch (const TdadCycles *self, const TdadNode *node)
{
  return self->is_touched[node->index];
}
