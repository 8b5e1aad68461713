#include "graph/tdad-order.h"

static TdadNode *
pick (TdadGraph *graph, GRand *random)
{
  return graph->nodes->pdata[g_rand_int_range (random, 1, (int)graph->nodes->len)];
}

static TdadGraph *
grow_random_tree (GRand *random)
{
  TdadGraph *graph = tdad_graph_new ();
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();

  g_ptr_array_add (folders, graph->root);
  for (guint i = 0; i < 30; i++) {
    TdadNode *parent = folders->pdata[g_rand_int_range (random, 0, (int)folders->len)];
    g_autofree char *id = g_strdup_printf ("n%u", i);

    if (g_rand_int_range (random, 0, 4) == 0)
      g_ptr_array_add (folders, tdad_graph_add_folder (graph, parent, id, id));
    else
      tdad_graph_add_feature (graph, parent, id);
  }
  return graph;
}

static guint
count_cycles (const TdadGraph *graph)
{
  g_autoptr (GPtrArray) cycles = tdad_graph_find_cycles (graph);

  return cycles->len;
}

static void
assert_prerequisites_come_first (const TdadGraph *graph)
{
  g_autoptr (GPtrArray) order = tdad_graph_order (graph);

  g_assert_cmpuint (order->len, ==, g_hash_table_size (graph->features));
  for (guint i = 0; i < order->len; i++) {
    g_autoptr (GPtrArray) upstream = tdad_node_list_upstream (order->pdata[i]);

    for (guint j = 0; j < upstream->len; j++) {
      guint place = 0;
      g_assert_true (g_ptr_array_find (order, upstream->pdata[j], &place));
      g_assert_cmpuint (place, <, i);
    }
  }
}

static void
test_random_graphs (void)
{
  for (guint seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (TdadGraph) graph = grow_random_tree (random);

    for (gboolean has_cycle = FALSE; !has_cycle;) {
      TdadNode *prerequisite = pick (graph, random);
      TdadNode *dependant = pick (graph, random);
      g_autoptr (GPtrArray) cycle = tdad_graph_find_cycle_with (graph, prerequisite, dependant);

      assert_prerequisites_come_first (graph);
      tdad_graph_link (prerequisite, dependant);
      has_cycle = count_cycles (graph) > 0;
      g_assert_cmpint (cycle != NULL, ==, has_cycle);
    }
  }
}

static void
test_an_empty_folder_passes_its_needs_on (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  TdadNode *last = tdad_graph_add_feature (graph, graph->root, "last");
  TdadNode *empty = tdad_graph_add_folder (graph, graph->root, "empty", "empty");
  TdadNode *first = tdad_graph_add_feature (graph, graph->root, "first");

  tdad_graph_link (first, empty);
  tdad_graph_link (empty, last);

  g_autoptr (GPtrArray) needed = tdad_node_list_needed (last);
  g_assert_cmpuint (needed->len, ==, 1);
  g_assert_true (needed->pdata[0] == first);
}

static void
test_a_long_chain_needs_no_deep_stack (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  TdadNode *previous = NULL;

  for (guint i = 0; i < 20000; i++) {
    g_autofree char *id = g_strdup_printf ("n%u", i);
    TdadNode *node = tdad_graph_add_feature (graph, graph->root, id);

    if (previous != NULL)
      tdad_graph_link (node, previous);
    previous = node;
  }

  g_autoptr (GPtrArray) order = tdad_graph_order (graph);
  g_assert_true (order->pdata[0] == previous);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/order/random-graphs", test_random_graphs);
  g_test_add_func ("/order/an-empty-folder-passes-its-needs-on",
                   test_an_empty_folder_passes_its_needs_on);
  g_test_add_func ("/order/a-long-chain-needs-no-deep-stack",
                   test_a_long_chain_needs_no_deep_stack);
  return g_test_run ();
}
