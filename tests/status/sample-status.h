#pragma once
#include "status/tdad-status.h"

/* A small plan with a feature in most conditions, made in memory. */
typedef struct {
  TdadProject project;
  TdadStatus status;
} SampleStatus;

static void
sample_status_set_up (SampleStatus *self, gconstpointer data)
{
  static const char *const folders[][3] = {
    { "", "shop", "Shop Front" },
    { "shop", "cart", "Warenkörbe" },
    { "", "shop-admin", "Back Office" },
    { "", "my \"odd\" one", "Odd" },
  };
  static const char *const flags[] = { "never seen red", NULL };
  static const struct {
    const char *folder, *id, *title, *description;
    TdadNodeStatus status;
  } features[] = {
    { "",
      "home",
      "Home 10",
      "Already stored, as required.",
      { .condition = TDAD_CONDITION_GREEN,
        .word = "green",
        .flags = (GStrv)flags,
        .n_flaky = 1,
        .n_tests = 2,
        .n_passed = 2 } },
    { "shop",
      "search",
      "Search the CAFÉ",
      "Finds teas on the home page.",
      { .condition = TDAD_CONDITION_RED,
        .word = "red",
        .state = TDAD_STATE_RED,
        .n_regressions = 1,
        .n_tests = 3,
        .n_passed = 1 } },
    { "shop/cart",
      "total",
      "Cart total",
      "Free shipping from $50.",
      { .condition = TDAD_CONDITION_NEEDS_YOU,
        .word = "needs you",
        .state = TDAD_STATE_RED,
        .activity = TDAD_ACTIVITY_NEEDS_YOU,
        .n_tests = 4,
        .n_passed = 3 } },
    { "shop/cart",
      "coupon",
      "Große Coupons",
      "Shipping is free with one.",
      { .condition = TDAD_CONDITION_WORKING,
        .word = "fixing",
        .state = TDAD_STATE_RED,
        .activity = TDAD_ACTIVITY_FIX } },
    { "shop-admin",
      "redirect",
      "Redirect",
      "",
      { .condition = TDAD_CONDITION_PENDING, .word = "pending", .state = TDAD_STATE_PENDING } },
    { "shop-admin",
      "export",
      "Home 9",
      "",
      { .condition = TDAD_CONDITION_ERROR, .word = "error", .state = TDAD_STATE_ERROR } },
    { "my \"odd\" one",
      "untitled",
      "",
      "",
      { .condition = TDAD_CONDITION_STALE, .word = "stale", .state = TDAD_STATE_STALE } },
  };
  TdadGraph *graph = tdad_graph_new ();
  TdadNodeStatus *nodes
      = g_new0 (TdadNodeStatus, 1 + G_N_ELEMENTS (folders) + G_N_ELEMENTS (features));

  graph->root->title = g_strdup ("Project");
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *key = tdad_key_join (folders[i][0], folders[i][1]);
    TdadNode *parent = *folders[i][0] ? tdad_graph_get_folder (graph, folders[i][0]) : graph->root;
    TdadNode *folder = tdad_graph_add_folder (graph, parent, folders[i][1], key);

    folder->title = g_strdup (folders[i][2]);
  }
  for (guint i = 0; i < G_N_ELEMENTS (features); i++) {
    TdadNode *parent
        = *features[i].folder ? tdad_graph_get_folder (graph, features[i].folder) : graph->root;
    TdadNode *feature = tdad_graph_add_feature (graph, parent, features[i].id);

    feature->title = g_strdup (features[i].title);
    feature->description = g_strdup (features[i].description);
    nodes[feature->index] = features[i].status;
  }
  for (guint i = 0; i < graph->nodes->len; i++) {
    TdadNode *node = graph->nodes->pdata[i];

    nodes[i].node = node;
    if (node->description == NULL)
      node->description = g_strdup ("");
  }
  self->project = (TdadProject){ .graph = graph };
  self->status = (TdadStatus){ .project = &self->project, .nodes = nodes };
}

static void
sample_status_tear_down (SampleStatus *self, gconstpointer data)
{
  g_free (self->status.nodes);
  tdad_graph_free (self->project.graph);
}

/* `total coupon` */
static char *
join_ids (GPtrArray *nodes)
{
  GString *ids = g_string_new (NULL);

  for (guint i = 0; i < nodes->len; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? " " : "", ((TdadNode *)nodes->pdata[i])->id);
  return g_string_free (ids, FALSE);
}
