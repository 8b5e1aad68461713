#include "graph/tdad-order.h"

#define MAX_CYCLES 10
#define MAX_CYCLE_SHOWN 20

/* One depth-first walk gives both the order and the cycles. The walk visits two moments of each
 * node, its start and its end. Its start waits for its folder's start and its prerequisites' ends;
 * its end waits for its own start and its children's ends. That keeps a dependency between two
 * large folders a single edge. */
typedef struct {
  const TdadNode *node;
  gboolean is_end;
  guint next; /* which of the moments that it waits for comes next */
} Moment;

typedef enum { UNSEEN, OPEN, CLOSED } Mark;

typedef struct {
  const TdadNode *extra_prerequisite; /* a link that is only being tried */
  const TdadNode *extra_dependant;
  GPtrArray *order;
  GPtrArray *cycles;
} Walk;

static guint
slot_of (const Moment *moment)
{
  return 2 * moment->node->index + moment->is_end;
}

/* The next moment that @moment waits for. Its node is NULL when there are no more. */
static Moment
take_awaited (const Walk *walk, Moment *moment)
{
  const TdadNode *node = moment->node;
  GPtrArray *others = moment->is_end ? node->children : node->prerequisites;
  guint count = others != NULL ? others->len : 0;
  guint turn = moment->next++;

  if (turn == 0)
    return (Moment){ .node = moment->is_end ? node : node->parent };
  if (turn <= count)
    return (Moment){ .node = others->pdata[turn - 1], .is_end = TRUE };
  if (turn == count + 1 && !moment->is_end && node == walk->extra_dependant)
    return (Moment){ .node = walk->extra_prerequisite, .is_end = TRUE };
  return (Moment){ 0 };
}

/* The top of @stack waits for @awaited, which is further down in it. */
static GPtrArray *
trace_cycle (GArray *stack, const Moment *awaited)
{
  GPtrArray *cycle = g_ptr_array_new ();

  g_ptr_array_add (cycle, (gpointer)awaited->node);
  for (guint i = stack->len; i-- > 0;) {
    const Moment *moment = &g_array_index (stack, Moment, i);
    gboolean is_last = slot_of (moment) == slot_of (awaited);

    if (moment->node != cycle->pdata[cycle->len - 1] || (is_last && cycle->len == 1))
      g_ptr_array_add (cycle, (gpointer)moment->node);
    if (is_last)
      break;
  }
  return cycle;
}

static void
walk_from (Walk *walk, const TdadGraph *graph, Moment first, guint max_cycles)
{
  g_autofree guint8 *marks = g_new0 (guint8, 2 * (gsize)graph->nodes->len);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Moment));

  walk->order = g_ptr_array_new ();
  walk->cycles = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  marks[slot_of (&first)] = OPEN;
  g_array_append_val (stack, first);
  while (stack->len > 0) {
    Moment *top = &g_array_index (stack, Moment, stack->len - 1);
    Moment awaited = take_awaited (walk, top);

    if (awaited.node == NULL) {
      marks[slot_of (top)] = CLOSED;
      if (top->is_end && top->node->kind == TDAD_NODE_FEATURE)
        g_ptr_array_add (walk->order, (gpointer)top->node);
      g_array_set_size (stack, stack->len - 1);
    } else if (marks[slot_of (&awaited)] == UNSEEN) {
      marks[slot_of (&awaited)] = OPEN;
      g_array_append_val (stack, awaited);
    } else if (marks[slot_of (&awaited)] == OPEN && walk->cycles->len < max_cycles
               && (walk->extra_dependant == NULL || slot_of (&awaited) == slot_of (&first))) {
      g_ptr_array_add (walk->cycles, trace_cycle (stack, &awaited));
    }
  }
}

GPtrArray *
tdad_graph_order (const TdadGraph *self)
{
  Walk walk = { 0 };

  walk_from (&walk, self, (Moment){ .node = self->root, .is_end = TRUE }, 0);
  g_ptr_array_unref (walk.cycles);
  return walk.order;
}

GPtrArray *
tdad_graph_find_cycles (const TdadGraph *self)
{
  Walk walk = { 0 };

  walk_from (&walk, self, (Moment){ .node = self->root, .is_end = TRUE }, MAX_CYCLES);
  g_ptr_array_unref (walk.order);
  return walk.cycles;
}

GPtrArray *
tdad_graph_find_cycle_with (const TdadGraph *self, const TdadNode *prerequisite,
                            const TdadNode *dependant)
{
  Walk walk = { .extra_prerequisite = prerequisite, .extra_dependant = dependant };

  walk_from (&walk, self, (Moment){ .node = dependant }, 1);
  g_ptr_array_unref (walk.order);

  g_autoptr (GPtrArray) cycles = walk.cycles;
  return cycles->len > 0 ? g_ptr_array_steal_index (cycles, 0) : NULL;
}

/* Adds what @node needs. A folder without features passes on what it needs itself. */
static void
add_needed (const TdadNode *node, GHashTable *seen, GPtrArray *needed)
{
  for (; node != NULL; node = node->parent) {
    for (guint i = 0; i < node->prerequisites->len; i++) {
      TdadNode *prerequisite = node->prerequisites->pdata[i];
      g_autoptr (GPtrArray) features = g_ptr_array_new ();

      if (prerequisite->kind == TDAD_NODE_FOLDER && !g_hash_table_add (seen, prerequisite))
        continue;
      tdad_node_collect_features (prerequisite, features);
      if (features->len == 0)
        add_needed (prerequisite, seen, needed);
      for (guint j = 0; j < features->len; j++)
        if (g_hash_table_add (seen, features->pdata[j]))
          g_ptr_array_add (needed, features->pdata[j]);
    }
  }
}

GPtrArray *
tdad_node_list_needed (const TdadNode *feature)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *needed = g_ptr_array_new ();

  add_needed (feature, seen, needed);
  return needed;
}

GPtrArray *
tdad_node_list_upstream (const TdadNode *feature)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *upstream = g_ptr_array_new ();

  g_hash_table_add (seen, (gpointer)feature);
  add_needed (feature, seen, upstream);
  for (guint i = 0; i < upstream->len; i++)
    add_needed (upstream->pdata[i], seen, upstream);
  return upstream;
}

char *
tdad_cycle_describe (GPtrArray *cycle)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < cycle->len; i++) {
    const TdadNode *node = cycle->pdata[i];

    if (i < MAX_CYCLE_SHOWN || i == cycle->len - 1)
      g_string_append_printf (text, "%s%s", i > 0 ? " → " : "", node->key);
    else if (i == MAX_CYCLE_SHOWN)
      g_string_append (text, " → …");
  }
  return g_string_free (text, FALSE);
}

GPtrArray *
tdad_nodes_list_dependants (const TdadGraph *graph, GPtrArray *features)
{
  g_autofree gboolean *is_given = g_new0 (gboolean, graph->nodes->len);
  GPtrArray *dependants = g_ptr_array_new ();

  for (guint i = 0; i < features->len; i++)
    is_given[((TdadNode *)features->pdata[i])->index] = TRUE;
  for (guint i = 0; i < graph->nodes->len; i++) {
    TdadNode *node = graph->nodes->pdata[i];
    g_autoptr (GPtrArray) needed
        = node->kind == TDAD_NODE_FEATURE && !is_given[i] ? tdad_node_list_needed (node) : NULL;
    gboolean depends = FALSE;

    for (guint j = 0; needed != NULL && j < needed->len; j++)
      depends |= is_given[((TdadNode *)needed->pdata[j])->index];
    if (depends)
      g_ptr_array_add (dependants, node);
  }
  return dependants;
}
