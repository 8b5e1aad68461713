#include "ui/canvas/tdad-scene.h"

static TdadNode *
add (TdadGraph *graph, TdadNode *folder, const char *id)
{
  return tdad_graph_add_feature (graph, folder, id);
}

static TdadNode *
add_at (TdadGraph *graph, const char *id, double x, double y)
{
  TdadNode *node = add (graph, graph->root, id);

  node->position = (TdadPoint){ x, y };
  node->has_position = TRUE;
  return node;
}

static void
assert_no_overlap (const TdadScene *scene)
{
  for (guint i = 0; i < scene->nodes->len; i++) {
    g_assert_cmpfloat (scene->rects[i].width, ==, TDAD_CARD_WIDTH);
    for (guint j = 0; j < i; j++)
      g_assert_false (tdad_rect_overlaps (scene->rects[i], scene->rects[j]));
  }
}

static void
test_keeps_roomy_positions (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  TdadNode *first = add_at (graph, "a", -300, 50), *second = add_at (graph, "b", 100, 400);
  g_autoptr (TdadScene) scene = tdad_scene_new (graph, graph->root, &(TdadSceneRules){ 0 });

  g_assert_cmpfloat (tdad_scene_get_rect (scene, first)->x, ==, -300);
  g_assert_cmpfloat (tdad_scene_get_rect (scene, second)->y, ==, 400);
  g_assert_true (tdad_scene_find_at (scene, (TdadPoint){ -100, 60 }) == first);
  g_assert_null (tdad_scene_find_at (scene, (TdadPoint){ 0, 60 }));
}

static void
test_spreads_tight_positions (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  TdadNode *left = add_at (graph, "a", 100, 100), *right = add_at (graph, "b", 300, 100);
  g_autoptr (TdadScene) scene = tdad_scene_new (graph, graph->root, &(TdadSceneRules){ 0 });

  assert_no_overlap (scene);
  g_assert_cmpfloat (tdad_scene_get_rect (scene, left)->y, ==,
                     tdad_scene_get_rect (scene, right)->y);
  g_assert_true (tdad_scene_find_next (scene, left, (TdadPoint){ 1, 0 }) == right);
  g_assert_null (tdad_scene_find_next (scene, left, (TdadPoint){ -1, 0 }));
}

static void
test_orders_identical_positions_by_dependency (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  TdadNode *last = add_at (graph, "a", 0, 0), *first = add_at (graph, "b", 0, 0);
  g_autoptr (TdadScene) scene = NULL;

  tdad_graph_link (first, last);
  scene = tdad_scene_new (graph, graph->root, &(TdadSceneRules){ 0 });
  g_assert_cmpfloat (tdad_scene_get_rect (scene, first)->x + TDAD_CARD_WIDTH, <,
                     tdad_scene_get_rect (scene, last)->x);
}

static void
test_never_overlaps (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  g_autoptr (TdadScene) scene = NULL;
  GPtrArray *nodes = graph->root->children;

  for (guint i = 0; i < 200; i++) {
    g_autofree char *id = g_strdup_printf ("f%u", i);

    add_at (graph, id, g_test_rand_double_range (-900, 900), g_test_rand_double_range (-900, 900))
        ->has_position
        = i % 3 != 0;
  }
  add_at (graph, "far", 1e300, -1e300);
  /* Random links include cycles. */
  for (guint i = 0; i < 300; i++)
    tdad_graph_link (nodes->pdata[g_test_rand_int_range (0, 200)],
                     nodes->pdata[g_test_rand_int_range (0, 200)]);
  scene = tdad_scene_new (graph, graph->root, &(TdadSceneRules){ 0 });
  assert_no_overlap (scene);
  g_assert_cmpfloat (scene->bounds.width, <, 1e6);
}

static void
test_joins_folders_once (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  TdadNode *auth = tdad_graph_add_folder (graph, graph->root, "auth", "auth");
  TdadNode *shop = tdad_graph_add_folder (graph, graph->root, "shop", "shop");
  TdadNode *login = add (graph, auth, "login"), *cart = add (graph, shop, "cart");
  TdadNode *pay = add (graph, shop, "pay");
  g_autoptr (TdadScene) scene = NULL;

  tdad_graph_link (login, cart);
  tdad_graph_link (login, pay);
  tdad_graph_link (cart, pay);
  scene = tdad_scene_new (graph, graph->root, &(TdadSceneRules){ 0 });
  g_assert_cmpuint (scene->links->len, ==, 1);
  g_assert_true (scene->nodes->pdata[g_array_index (scene->links, TdadLink, 0).to] == shop);
}

static void
test_routes_around_a_card (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  TdadNode *first = add_at (graph, "a", 0, 0), *between = add_at (graph, "b", 300, 0);
  g_autoptr (TdadScene) scene = NULL;

  tdad_graph_link (first, add_at (graph, "c", 600, 0));
  scene = tdad_scene_new (graph, graph->root, &(TdadSceneRules){ 0 });
  for (int i = 0; i <= 100; i++) {
    TdadPoint point = tdad_curve_at (tdad_scene_get_curve (scene, 0), i / 100.0);

    g_assert_true (tdad_scene_find_at (scene, point) != between);
  }
}

static void
test_zoom_keeps_the_anchor (void)
{
  TdadViewport viewport = { { 30, -70 }, 0.8, 800, 600 };
  TdadPoint anchor = { 200, 450 }, world = tdad_viewport_to_world (&viewport, anchor);

  tdad_viewport_zoom_at (&viewport, 50, anchor);
  g_assert_cmpfloat (viewport.zoom, ==, TDAD_ZOOM_MAX);
  g_assert_cmpfloat_with_epsilon (tdad_viewport_to_view (&viewport, world).x, anchor.x, 1e-6);
  g_assert_cmpfloat_with_epsilon (tdad_viewport_to_view (&viewport, world).y, anchor.y, 1e-6);
}

static void
test_fit_shows_everything (void)
{
  TdadViewport viewport = { .width = 800, .height = 600 };
  TdadRect bounds = { -500, 200, 4000, 900 }, visible;

  tdad_viewport_fit (&viewport, bounds, TDAD_ZOOM_MIN, 1);
  visible = tdad_viewport_get_visible (&viewport);
  g_assert_cmpfloat (visible.x, <, bounds.x);
  g_assert_cmpfloat (visible.x + visible.width, >, bounds.x + bounds.width);

  tdad_viewport_fit (&viewport, tdad_rect_for_card ((TdadPoint){ 0, 0 }), TDAD_ZOOM_MIN, 1);
  g_assert_cmpfloat (viewport.zoom, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scene/keeps-roomy-positions", test_keeps_roomy_positions);
  g_test_add_func ("/scene/spreads-tight-positions", test_spreads_tight_positions);
  g_test_add_func ("/scene/orders-identical-positions",
                   test_orders_identical_positions_by_dependency);
  g_test_add_func ("/scene/never-overlaps", test_never_overlaps);
  g_test_add_func ("/scene/joins-folders-once", test_joins_folders_once);
  g_test_add_func ("/scene/routes-around-a-card", test_routes_around_a_card);
  g_test_add_func ("/viewport/zoom-keeps-the-anchor", test_zoom_keeps_the_anchor);
  g_test_add_func ("/viewport/fit-shows-everything", test_fit_shows_everything);
  return g_test_run ();
}
