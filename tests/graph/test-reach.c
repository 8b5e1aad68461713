#include "graph/tdad-order.h"
#include "graph/tdad-reach.h"

/* Features a, b, c and z, and the folder f with f/x and f/y. @links are as `a>b f>c`. */
static TdadGraph *
make_graph (const char *links)
{
  TdadGraph *graph = tdad_graph_new ();
  g_auto (GStrv) ends = g_strsplit_set (links, " >", -1);
  g_autoptr (GHashTable) nodes = g_hash_table_new (g_str_hash, g_str_equal);

  for (const char *id = "a\0b\0c\0z\0"; *id; id += 2)
    tdad_graph_add_feature (graph, graph->root, id);

  TdadNode *folder = tdad_graph_add_folder (graph, graph->root, "f", "f");
  tdad_graph_add_feature (graph, folder, "x");
  tdad_graph_add_feature (graph, folder, "y");
  for (guint i = 1; i < graph->nodes->len; i++)
    g_hash_table_insert (nodes, ((TdadNode *)graph->nodes->pdata[i])->id, graph->nodes->pdata[i]);
  for (guint i = 0; ends[i]; i += 2)
    tdad_graph_link (g_hash_table_lookup (nodes, ends[i]),
                     g_hash_table_lookup (nodes, ends[i + 1]));
  return graph;
}

static char *
dup_ids (const TdadGraph *graph, const guint8 *flags, guint8 flag)
{
  GString *ids = g_string_new (NULL);

  for (guint i = 1; flags && i < graph->nodes->len; i++)
    if (flags[i] & flag)
      g_string_append (ids, ((TdadNode *)graph->nodes->pdata[i])->id);
  return g_string_free (ids, FALSE);
}

static void
test_reach (void)
{
  static const struct {
    const char *links, *key, *upstream, *downstream;
  } cases[] = {
    { "a>b b>c a>z", "b", "ab", "bc" },
    { "a>b b>c", "c", "abc", "c" },
    { "a>b", "z", "", "" },
    { "a>f f>b", "f/x", "afx", "bfx" },
    { "a>f f>b", "a", "a", "abfxy" },
    { "a>x y>b", "b", "bfy", "b" },
    { "a>x f>b", "b", "abfxy", "b" },
    { "x>y", "f", "", "" },
    { "a>x y>b", "f", "afxy", "bfxy" },
    { "a>b b>a", "a", "ab", "ab" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadGraph) graph = make_graph (cases[i].links);
    const TdadNode *feature = tdad_graph_get_feature (graph, cases[i].key);
    g_autofree guint8 *flags = tdad_graph_find_reach (
        graph, feature ? feature : tdad_graph_get_folder (graph, cases[i].key));
    g_autofree char *upstream = dup_ids (graph, flags, TDAD_REACH_UPSTREAM);
    g_autofree char *downstream = dup_ids (graph, flags, TDAD_REACH_DOWNSTREAM);

    g_assert_cmpstr (upstream, ==, cases[i].upstream);
    g_assert_cmpstr (downstream, ==, cases[i].downstream);
  }
}

static void
test_cycles (void)
{
  static const struct {
    const char *links, *touched;
  } cases[] = {
    { "a>b b>c a>c", "" },
    { "a>b b>a b>c z>a", "ab" },
    { "a>a", "a" },
    { "x>a a>y", "" },
    { "x>a a>f", "afx" },
    { "f>x", "fx" },
    { "a>b b>a b>c c>x x>y y>x", "abfxy" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadGraph) graph = make_graph (cases[i].links);
    g_autoptr (TdadCycles) cycles = tdad_cycles_new (graph);
    g_autoptr (GPtrArray) examples = tdad_graph_find_cycles (graph);
    g_autofree guint8 *flags = g_new0 (guint8, graph->nodes->len);

    for (guint j = 0; j < graph->nodes->len; j++)
      flags[j] = tdad_cycles_touch (cycles, graph->nodes->pdata[j]);

    g_autofree char *touched = dup_ids (graph, flags, TRUE);
    g_assert_cmpstr (touched, ==, cases[i].touched);
    g_assert_cmpint (examples->len > 0, ==, *touched != '\0');
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reach/upstream-and-downstream", test_reach);
  g_test_add_func ("/reach/cycles", test_cycles);
  return g_test_run ();
}
