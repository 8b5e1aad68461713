/* Seeded runs of the plan over random graphs, with jobs that end in any order. */
#include "../support/scratch.h"
#include "autopilot/tdad-plan.h"
#include "graph/tdad-order.h"

#define N_NODES 30
#define N_SEEDS 100

static guint
roll (GRand *random, guint count)
{
  return (guint)g_rand_int_range (random, 0, (int)count);
}

static void
grow (TdadGraph *graph, GRand *random)
{
  for (guint i = 0; i < N_NODES; i++) {
    TdadNode *near = graph->nodes->pdata[roll (random, graph->nodes->len)];
    TdadNode *parent = near->kind == TDAD_NODE_FOLDER ? near : near->parent;
    g_autofree char *id = g_strdup_printf ("n%u", i);

    if (roll (random, 5) == 0)
      tdad_graph_add_folder (graph, parent, id, id);
    else
      tdad_graph_add_feature (graph, parent, id);
  }
  for (guint i = 0; i < N_NODES; i++) {
    TdadNode *prerequisite = graph->nodes->pdata[1 + roll (random, N_NODES)];
    TdadNode *dependant = graph->nodes->pdata[1 + roll (random, N_NODES)];
    g_autoptr (GPtrArray) cycle = tdad_graph_find_cycle_with (graph, prerequisite, dependant);

    if (cycle == NULL)
      tdad_graph_link (prerequisite, dependant);
  }
}

static gboolean
has_green_upstream (const TdadNode *feature, GHashTable *green)
{
  g_autoptr (GPtrArray) upstream = tdad_node_list_upstream (feature);

  for (guint i = 0; i < upstream->len; i++)
    if (!g_hash_table_contains (green, upstream->pdata[i]))
      return FALSE;
  return TRUE;
}

static void
run (TdadPlan *plan, GRand *random, GHashTable *started, GHashTable *green)
{
  g_autoptr (GPtrArray) running = g_ptr_array_new ();
  guint jobs = 1 + roll (random, 5);

  while (TRUE) {
    GPtrArray *order = tdad_plan_get_order (plan);
    g_autoptr (GPtrArray) favoured = g_ptr_array_new ();
    const TdadNode *next = NULL;

    g_ptr_array_add (favoured, order->pdata[roll (random, order->len)]);
    tdad_plan_reorder (plan, favoured);
    g_ptr_array_unref (tdad_plan_update_blocked (plan));
    while (running->len < jobs && (next = tdad_plan_start_next (plan)) != NULL) {
      g_assert_true (has_green_upstream (next, green));
      g_assert_true (g_hash_table_add (started, (gpointer)next));
      g_ptr_array_add (running, (gpointer)next);
    }
    if (running->len == 0)
      return;

    TdadNode *ended = g_ptr_array_remove_index (running, roll (random, running->len));
    gboolean is_green = roll (random, 8) > 0;
    tdad_plan_end (plan, ended, is_green ? TDAD_ENDING_GREEN : TDAD_ENDING_NEEDS_YOU, "ended");
    if (is_green)
      g_hash_table_add (green, ended);
  }
}

static void
test_random_runs (void)
{
  guint n_blocked = 0;

  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
    g_autoptr (GHashTable) started = g_hash_table_new (NULL, NULL);
    g_autoptr (GHashTable) green = g_hash_table_new (NULL, NULL);

    grow (project->graph, random);

    g_autoptr (GPtrArray) features = tdad_graph_order (project->graph);
    g_autoptr (TdadPlan) plan = tdad_plan_new (project, TRUE);
    tdad_plan_add (plan, features);
    run (plan, random, started, green);

    /* All that could run did, and the rest is blocked. */
    for (guint i = 0; i < features->len; i++) {
      const TdadNode *feature = features->pdata[i];
      gboolean is_blocked = tdad_plan_get_ending (plan, feature) == TDAD_ENDING_BLOCKED;

      g_assert_cmpint (g_hash_table_contains (started, feature), ==, !is_blocked);
      g_assert_cmpint (has_green_upstream (feature, green), ==, !is_blocked);
      n_blocked += is_blocked;
    }
  }
  g_assert_cmpuint (n_blocked, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/plan/random-runs", test_random_runs);
  return g_test_run ();
}
