#include "sample-status.h"
#include "status/tdad-feature-fields.h"

static const TdadEffort old_and_costly = { 1000000000, 1.5 }, new_and_cheap = { 1100000000, 0.25 };

/* Redirect needs the cart's folder, and Home, which is green. */
static GHashTable *
add_links_and_efforts (SampleStatus *sample)
{
  TdadGraph *graph = sample->project.graph;
  TdadNode *cart = tdad_graph_get_folder (graph, "shop/cart");
  GHashTable *efforts = g_hash_table_new (g_str_hash, g_str_equal);

  sample->status.nodes[cart->index].n_features = 2;
  tdad_graph_link (cart, tdad_graph_get_feature (graph, "shop-admin/redirect"));
  tdad_graph_link (tdad_graph_get_feature (graph, "home"),
                   tdad_graph_get_feature (graph, "shop-admin/redirect"));
  g_hash_table_insert (efforts, "shop/search", (gpointer)&old_and_costly);
  g_hash_table_insert (efforts, "shop-admin/export", (gpointer)&new_and_cheap);
  return efforts;
}

static void
test_orders (SampleStatus *sample, gconstpointer data)
{
  static const struct {
    TdadFeatureField field;
    gboolean is_reversed;
    const char *ids;
  } cases[] = {
    { TDAD_FIELD_WAIT, FALSE, "total coupon search home redirect export untitled" },
    { TDAD_FIELD_WAIT, TRUE, "untitled export redirect home search coupon total" },
    { TDAD_FIELD_TITLE, FALSE, "total coupon export home redirect search untitled" },
    { TDAD_FIELD_STATE, FALSE, "total search export coupon untitled redirect home" },
    { TDAD_FIELD_FOLDER, FALSE, "home search total coupon redirect export untitled" },
    { TDAD_FIELD_TESTS, FALSE, "search total home coupon redirect export untitled" },
    { TDAD_FIELD_FLAGS, FALSE, "home search total coupon redirect export untitled" },
    { TDAD_FIELD_CHANGED, FALSE, "export search total coupon home redirect untitled" },
    { TDAD_FIELD_COST, FALSE, "search export total coupon home redirect untitled" },
    { TDAD_FIELD_COST, TRUE, "total coupon home redirect untitled export search" },
  };
  g_autoptr (GHashTable) efforts = add_links_and_efforts (sample);
  g_autoptr (TdadFeatureIndex) index = tdad_feature_index_new (&sample->status);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) sorted = tdad_features_sort (&(TdadFeatureFacts){ index, efforts },
                                                       cases[i].field, cases[i].is_reversed);
    g_autofree char *ids = join_ids (sorted);

    g_assert_cmpstr (ids, ==, cases[i].ids);
  }
}

static void
test_texts (SampleStatus *sample, gconstpointer data)
{
  static const struct {
    const char *key;
    TdadFeatureField field;
    const char *text;
  } cases[] = {
    { "home", TDAD_FIELD_FOLDER, "" },
    { "home", TDAD_FIELD_WAIT, "" },
    { "home", TDAD_FIELD_COST, "" },
    { "home", TDAD_FIELD_CHANGED, "" },
    { "home", TDAD_FIELD_FLAGS, "Flaky · never seen red" },
    { "shop/search", TDAD_FIELD_FLAGS, "Regressed" },
    { "shop/search", TDAD_FIELD_TESTS, "1 of 3" },
    { "shop/search", TDAD_FIELD_COST, "$1.50" },
    { "shop/search", TDAD_FIELD_CHANGED, "9 Sep 2001" },
    { "shop/cart/total", TDAD_FIELD_STATE, "Needs you" },
    { "shop/cart/total", TDAD_FIELD_FOLDER, "Shop Front › Warenkörbe" },
    { "shop/cart/total", TDAD_FIELD_WAIT, "Your answer" },
    { "shop/cart/coupon", TDAD_FIELD_TESTS, "" },
    { "shop-admin/redirect", TDAD_FIELD_WAIT, "Warenkörbe" },
    { "my \"odd\" one/untitled", TDAD_FIELD_TITLE, "untitled" },
  };
  g_autoptr (GHashTable) efforts = add_links_and_efforts (sample);
  g_autoptr (TdadFeatureIndex) index = tdad_feature_index_new (&sample->status);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = tdad_feature_field_dup_text (
        cases[i].field, &(TdadFeatureFacts){ index, efforts },
        tdad_graph_get_feature (sample->project.graph, cases[i].key));

    g_assert_cmpstr (text, ==, cases[i].text);
  }
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "UTC", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/feature-fields/orders", SampleStatus, NULL, sample_status_set_up, test_orders,
              sample_status_tear_down);
  g_test_add ("/feature-fields/texts", SampleStatus, NULL, sample_status_set_up, test_texts,
              sample_status_tear_down);
  return g_test_run ();
}
