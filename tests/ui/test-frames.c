#include "base/tdad-json.h"
#include "ui/canvas/tdad-expansion.h"
#include "ui/canvas/tdad-faces.h"
#include "ui/canvas/tdad-spacing.h"

/* Folders that are expanded in place: the room that they take, and what shows at each zoom. */

static TdadNode *
put (TdadNode *node, double x, double y)
{
  node->position = (TdadPoint){ x, y };
  node->has_position = TRUE;
  return node;
}

static TdadNode *
add_folder (TdadGraph *graph, TdadNode *parent, const char *id)
{
  g_autofree char *key = tdad_key_join (parent->key, id);

  return tdad_graph_add_folder (graph, parent, id, key);
}

/* Three to a row. */
static TdadNode *
fill (TdadGraph *graph, TdadNode *folder, guint count)
{
  for (guint i = 0, row = 0; i < count; i++, row = i / 3) {
    g_autofree char *id = g_strdup_printf ("f%u", i);

    put (tdad_graph_add_feature (graph, folder, id), i % 3 * TDAD_COLUMN_PITCH,
         row * TDAD_ROW_PITCH);
  }
  return folder;
}

static TdadNode *
get (TdadGraph *graph, const char *key)
{
  TdadNode *feature = tdad_graph_get_feature (graph, key);

  return feature ? feature : tdad_graph_get_folder (graph, key);
}

/* auth (with auth/sso) and shop side by side, and home below auth. */
static TdadGraph *
make_shop (void)
{
  TdadGraph *graph = tdad_graph_new ();
  TdadNode *auth = fill (graph, put (add_folder (graph, graph->root, "auth"), 0, 0), 3);

  fill (graph, put (add_folder (graph, auth, "sso"), 0, TDAD_ROW_PITCH), 2);
  fill (graph, put (add_folder (graph, graph->root, "shop"), TDAD_COLUMN_PITCH, 0), 5);
  put (tdad_graph_add_feature (graph, graph->root, "home"), 0, TDAD_ROW_PITCH);
  return graph;
}

static TdadScene *
show (TdadGraph *graph, const TdadNode *top, const char *collapsed, GHashTable *places)
{
  g_autoptr (TdadExpansion) expansion = tdad_expansion_new (NULL);

  tdad_expansion_set_all (expansion, TRUE);
  if (collapsed)
    tdad_expansion_set (expansion, get (graph, collapsed), FALSE);

  g_autoptr (GHashTable) expanded = tdad_expansion_list (expansion, top);
  return tdad_scene_new (graph, top, &(TdadSceneRules){ .expanded = expanded, .places = places });
}

static TdadRect
rect_of (const TdadScene *scene, TdadGraph *graph, const char *key)
{
  return *tdad_scene_get_rect (scene, get (graph, key));
}

static void
test_rows_and_columns_stay (void)
{
  g_autoptr (TdadGraph) graph = make_shop ();
  g_autoptr (TdadScene) scene = show (graph, graph->root, NULL, NULL);
  TdadRect auth = rect_of (scene, graph, "auth"), shop = rect_of (scene, graph, "shop");
  TdadRect home = rect_of (scene, graph, "home");

  g_assert_cmpuint (scene->nodes->len, ==, graph->nodes->len - 1);
  g_assert_true (auth.x == 0 && auth.y == 0 && shop.y == 0 && home.x == 0);
  g_assert_cmpfloat (shop.x, ==, auth.width + 100);
  g_assert_cmpfloat (home.y, ==, auth.height + 100);
  g_assert_cmpfloat (rect_of (scene, graph, "shop/f4").x - rect_of (scene, graph, "shop/f0").x, ==,
                     TDAD_COLUMN_PITCH);
}

static void
test_only_what_is_in_the_way_moves (void)
{
  static const struct {
    TdadPoint wanted, shown;
  } cases[] = {
    { { 320, 0 }, { 1100, 0 } },      { { 0, 160 }, { 0, 700 } },
    { { 900, 200 }, { 1100, 200 } },  { { 300, 500 }, { 300, 700 } },
    { { 1020, 0 }, { 1020, 0 } },     { { 500, 620 }, { 500, 620 } },
    { { -320, 300 }, { -320, 300 } }, { { 500, -160 }, { 500, -160 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    TdadRect rects[] = { tdad_rect_for_card (cases[i].wanted), { 0, 0, 1000, 600 } };

    tdad_make_room (rects, 2);
    g_assert_true (tdad_rect_equals (rects[0], tdad_rect_for_card (cases[i].shown)));
    g_assert_true (rects[1].x == 0 && rects[1].y == 0);
  }
}

static void
test_a_long_row_of_frames_wraps_unless_it_was_chosen (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();

  for (char id[] = "a"; id[0] <= 'f'; id[0]++)
    fill (graph, put (add_folder (graph, graph->root, id), (id[0] - 'a') * TDAD_COLUMN_PITCH, 0),
          9);

  g_autoptr (TdadScene) scene = show (graph, graph->root, NULL, NULL);
  g_assert_cmpfloat (rect_of (scene, graph, "c").y, ==, 0);
  g_assert_cmpfloat (rect_of (scene, graph, "d").x, ==, 0);
  g_assert_cmpfloat (rect_of (scene, graph, "d").y, ==, rect_of (scene, graph, "a").height + 100);

  /* Nearly far enough apart, as after a frame has grown. */
  for (guint i = 0; i < graph->root->children->len; i++)
    put (graph->root->children->pdata[i], i * 900, 0);

  g_autoptr (TdadScene) exact = show (graph, graph->root, NULL, NULL);
  g_assert_cmpfloat (rect_of (exact, graph, "f").y, ==, 0);
}

static TdadGraph *
make_random (void)
{
  TdadGraph *graph = tdad_graph_new ();
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();

  g_ptr_array_add (folders, graph->root);
  for (guint i = 0; i < 120; i++) {
    g_autofree char *id = g_strdup_printf ("n%u", i);
    TdadNode *parent = folders->pdata[g_test_rand_int_range (0, (int)folders->len)];
    TdadNode *node
        = i % 6 == 0 ? add_folder (graph, parent, id) : tdad_graph_add_feature (graph, parent, id);

    if (node->children)
      g_ptr_array_add (folders, node);
    put (node, 20 * g_test_rand_int_range (-40, 40), 20 * g_test_rand_int_range (-30, 30))
        ->has_position
        = i % 5 != 0;
  }
  return graph;
}

static void
assert_nested (const TdadScene *scene)
{
  for (guint i = 0; i < scene->nodes->len; i++)
    for (guint j = 0; j < i; j++)
      if (tdad_node_is_within (scene->nodes->pdata[i], scene->nodes->pdata[j]))
        g_assert_true (tdad_rect_holds (scene->rects[j], scene->rects[i]));
      else
        g_assert_false (tdad_rect_overlaps (scene->rects[j], scene->rects[i]));
}

/* An edit stores the cards where they are shown. No card may move when those places are loaded. */
static void
test_any_map_nests_and_can_be_stored (void)
{
  for (guint round = 0; round < 60; round++) {
    g_autoptr (TdadGraph) graph = make_random ();
    g_autoptr (TdadScene) scene = show (graph, graph->root, NULL, NULL);
    g_autoptr (GHashTable) places
        = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);

    assert_nested (scene);
    for (guint i = 0; i < scene->levels->len; i++) {
      const TdadLevel *level = scene->levels->pdata[i];

      g_hash_table_insert (places, level->folder->key, tdad_level_list_places (level));
    }

    g_autoptr (TdadScene) stored = show (graph, graph->root, NULL, places);
    for (guint i = 0; i < scene->nodes->len; i++)
      g_assert_true (tdad_rect_equals (scene->rects[i], stored->rects[i]));
  }
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *)a, *(char *const *)b);
}

static void
assert_arrows (TdadGraph *graph, const char *top, const char *collapsed, const char *expected)
{
  g_autoptr (TdadScene) scene = show (graph, top ? get (graph, top) : graph->root, collapsed, NULL);
  g_autoptr (GPtrArray) arrows = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < scene->links->len; i++) {
    TdadLink link = g_array_index (scene->links, TdadLink, i);
    const TdadNode *from = scene->nodes->pdata[link.from], *to = scene->nodes->pdata[link.to];
    g_autoptr (GPtrArray) pairs = tdad_scene_list_links (scene, from, to);

    g_ptr_array_add (arrows, g_strdup_printf ("%s%s>%s:%u%s", link.from < scene->n_own ? "" : "~",
                                              from->key, to->key, pairs->len / 2,
                                              link.is_in_cycle ? "!" : ""));
  }
  g_ptr_array_sort (arrows, compare_texts);

  g_autofree char *text = g_strjoinv (" ", (GStrv)arrows->pdata);
  g_assert_cmpstr (text, ==, expected);
}

/* `~` marks a ghost and `!` a cycle. The number counts the links that the arrow stands for. */
static void
test_arrows_join_what_shows (void)
{
  g_autoptr (TdadGraph) graph = make_shop ();

  tdad_graph_link (get (graph, "auth/sso/f0"), get (graph, "shop/f0"));
  tdad_graph_link (get (graph, "auth/f1"), get (graph, "shop/f0"));
  tdad_graph_link (get (graph, "home"), get (graph, "shop"));
  assert_arrows (graph, NULL, NULL, "auth/f1>shop/f0:1 auth/sso/f0>shop/f0:1 home>shop:1");
  assert_arrows (graph, NULL, "auth/sso", "auth/f1>shop/f0:1 auth/sso>shop/f0:1 home>shop:1");
  assert_arrows (graph, NULL, "auth", "auth>shop/f0:2 home>shop:1");
  assert_arrows (graph, "shop", NULL, "~auth/f1>shop/f0:1 ~auth/sso/f0>shop/f0:1");

  tdad_graph_link (get (graph, "shop/f0"), get (graph, "auth/f1"));
  assert_arrows (graph, NULL, "auth", "auth>shop/f0:2! home>shop:1 shop/f0>auth:1!");
}

static void
test_destination_of_a_drop (void)
{
  static const struct {
    const char *dragged, *over;
    TdadPoint from_corner;
    const char *destination;
  } cases[] = {
    { "auth/f0", "auth", { 10, 10 }, NULL },     { "auth/f0", "auth", { -100, 10 }, NULL },
    { "auth/f0", "auth", { -200, 10 }, "" },     { "auth/f0", "auth/sso", { 10, 10 }, "auth/sso" },
    { "auth/f0", "shop", { 10, 10 }, "shop" },   { "auth/f0", "home", { 10, 100 }, "" },
    { "home", "auth/f1", { 10, 10 }, "auth" },   { "home", "auth", { -200, 10 }, NULL },
    { "auth", "auth/sso/f0", { 10, 10 }, NULL }, { "auth/sso/f0", "auth/f2", { 200, 0 }, "auth" },
  };
  g_autoptr (TdadGraph) graph = make_shop ();
  g_autoptr (TdadScene) scene = show (graph, graph->root, "shop", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
    TdadRect at = tdad_rect_shift (rect_of (scene, graph, cases[i].over), cases[i].from_corner);

    g_hash_table_add (nodes, get (graph, cases[i].dragged));

    const TdadNode *folder = tdad_scene_find_destination (
        scene, nodes, get (graph, cases[i].dragged), (TdadPoint){ at.x, at.y });
    g_assert_cmpstr (folder ? folder->key : NULL, ==, cases[i].destination);
  }
}

static void
test_room_is_sought_among_siblings (void)
{
  g_autoptr (TdadGraph) graph = make_shop ();
  g_autoptr (TdadScene) scene = show (graph, graph->root, NULL, NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  const TdadLevel *shop = tdad_scene_get_level (scene, get (graph, "shop"));
  TdadPoint next = tdad_scene_find_next_room (scene, shop, get (graph, "shop/f4"));

  g_assert_true (next.x == 2 * TDAD_COLUMN_PITCH && next.y == TDAD_ROW_PITCH);
  g_ptr_array_add (nodes, get (graph, "auth/f2"));
  g_assert_false (tdad_scene_has_room (scene, nodes, (TdadPoint){ -100, 0 }));
  g_assert_false (tdad_scene_has_room (scene, nodes, (TdadPoint){ -100, 300 }));
  /* The frame to the right will make room. */
  g_assert_true (tdad_scene_has_room (scene, nodes, (TdadPoint){ 400, 0 }));
}

static guint
count_expanded (TdadExpansion *expansion, const TdadNode *top)
{
  g_autoptr (GHashTable) expanded = tdad_expansion_list (expansion, top);

  return g_hash_table_size (expanded);
}

static void
test_expands_what_can_be_read (void)
{
  g_autoptr (TdadGraph) graph = make_shop ();
  g_autoptr (TdadExpansion) expansion = tdad_expansion_new (NULL);
  TdadNode *empty = add_folder (graph, graph->root, "empty");

  g_assert_cmpuint (count_expanded (expansion, graph->root), ==, 3);
  fill (graph, add_folder (graph, get (graph, "shop"), "large"), 300);
  g_assert_cmpuint (count_expanded (expansion, graph->root), ==, 2);
  g_assert_cmpuint (count_expanded (expansion, get (graph, "auth")), ==, 1);
  fill (graph, add_folder (graph, graph->root, "larger"), 400);
  g_assert_cmpuint (count_expanded (expansion, graph->root), ==, 0);

  tdad_expansion_set (expansion, empty, TRUE);
  g_assert_cmpuint (count_expanded (expansion, graph->root), ==, 1);
  empty->is_unreadable = TRUE;
  g_assert_cmpuint (count_expanded (expansion, graph->root), ==, 0);
}

static void
test_expansion_is_saved (void)
{
  g_autoptr (TdadGraph) graph = make_shop ();
  g_autoptr (TdadExpansion) expansion = tdad_expansion_new (NULL);
  g_autoptr (JsonObject) json
      = tdad_json_parse ("{\"expand\": 7, \"expanded\": {\"shop\": []}}", NULL);
  g_autoptr (TdadExpansion) of_nonsense = tdad_expansion_new (json);

  g_assert_cmpuint (count_expanded (of_nonsense, graph->root), ==, 3);
  tdad_expansion_set_all (expansion, FALSE);
  tdad_expansion_set (expansion, get (graph, "auth"), TRUE);
  tdad_expansion_save (expansion, json);

  g_autoptr (TdadExpansion) loaded = tdad_expansion_new (json);
  g_autoptr (GHashTable) expanded = tdad_expansion_list (loaded, graph->root);
  g_assert_cmpuint (g_hash_table_size (expanded), ==, 1);
  g_assert_true (g_hash_table_contains (expanded, get (graph, "auth")));
}

static void
test_faces_follow_the_zoom (void)
{
  static const struct {
    double zoom, text_scale;
    TdadFaceKind frame, card;
  } cases[] = {
    { 1, 1, TDAD_FACE_HEADER, TDAD_FACE_CARD },     { 0.5, 1, TDAD_FACE_HEADER, TDAD_FACE_TILE },
    { 0.8, 1.5, TDAD_FACE_HEADER, TDAD_FACE_TILE }, { 0.2, 1, TDAD_FACE_HEADER, TDAD_FACE_TILE },
    { 0.15, 1, TDAD_FACE_HEADER, TDAD_FACE_BLANK }, { 0.08, 1, TDAD_FACE_TILE, TDAD_FACE_BLANK },
    { 0.02, 1, TDAD_FACE_TAG, TDAD_FACE_BLANK },
  };
  g_autoptr (TdadGraph) graph = make_shop ();
  g_autoptr (TdadScene) scene = show (graph, graph->root, NULL, NULL);
  g_autofree guint8 *ranks = g_new0 (guint8, scene->nodes->len);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree TdadFace *faces = tdad_faces_new (scene, cases[i].zoom, cases[i].text_scale, ranks);

    g_assert_cmpint (faces[tdad_scene_get_index (scene, get (graph, "auth"))].kind, ==,
                     cases[i].frame);
    g_assert_cmpint (faces[tdad_scene_get_index (scene, get (graph, "auth/f0"))].kind, ==,
                     cases[i].card);
  }
}

static void
test_every_zoom_has_titles_that_do_not_overlap (void)
{
  g_autoptr (TdadGraph) graph = make_random ();
  g_autoptr (TdadScene) scene = show (graph, graph->root, NULL, NULL);
  g_autofree guint8 *ranks = g_new0 (guint8, scene->nodes->len);

  for (guint percent = 2; percent <= 100; percent++) {
    g_autofree TdadFace *faces = tdad_faces_new (scene, percent / 100.0, 1, ranks);
    guint n_titles = 0;

    for (guint i = 0; i < scene->nodes->len; i++) {
      if (faces[i].kind == TDAD_FACE_BLANK)
        continue;
      n_titles++;
      g_assert_cmpfloat (faces[i].rect.width, >=, 48);
      g_assert_cmpfloat (faces[i].rect.height, >=, 20);
      g_assert_cmpint (
          tdad_faces_find_at (faces, scene->nodes->len, tdad_rect_center (faces[i].rect)), ==, i);
      /* Cards that touch may share a pixel. */
      for (guint j = 0; j < i; j++)
        g_assert_false (
            faces[j].kind != TDAD_FACE_BLANK
            && tdad_rect_overlaps (tdad_rect_grow (faces[i].rect, -2, -2), faces[j].rect));
    }
    g_assert_cmpuint (n_titles, >, 0);
  }
}

static void
test_the_most_urgent_gets_the_tag (void)
{
  g_autoptr (TdadGraph) graph = tdad_graph_new ();
  g_autoptr (TdadScene) scene = show (graph, fill (graph, graph->root, 3), NULL, NULL);
  g_autofree TdadFace *faces = tdad_faces_new (scene, 0.1, 1, (guint8[]){ 3, 0, 1 });

  g_assert_cmpint (faces[0].kind, ==, TDAD_FACE_BLANK);
  g_assert_cmpint (faces[1].kind, ==, TDAD_FACE_TAG);
  g_assert_cmpint (faces[2].kind, ==, TDAD_FACE_BLANK);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/frames/rows-and-columns-stay", test_rows_and_columns_stay);
  g_test_add_func ("/frames/only-what-is-in-the-way-moves", test_only_what_is_in_the_way_moves);
  g_test_add_func ("/frames/a-long-row-wraps",
                   test_a_long_row_of_frames_wraps_unless_it_was_chosen);
  g_test_add_func ("/frames/any-map-nests", test_any_map_nests_and_can_be_stored);
  g_test_add_func ("/frames/arrows-join-what-shows", test_arrows_join_what_shows);
  g_test_add_func ("/frames/destination-of-a-drop", test_destination_of_a_drop);
  g_test_add_func ("/frames/room-among-siblings", test_room_is_sought_among_siblings);
  g_test_add_func ("/expansion/what-can-be-read", test_expands_what_can_be_read);
  g_test_add_func ("/expansion/is-saved", test_expansion_is_saved);
  g_test_add_func ("/faces/follow-the-zoom", test_faces_follow_the_zoom);
  g_test_add_func ("/faces/every-zoom-has-titles", test_every_zoom_has_titles_that_do_not_overlap);
  g_test_add_func ("/faces/most-urgent-gets-the-tag", test_the_most_urgent_gets_the_tag);
  return g_test_run ();
}
