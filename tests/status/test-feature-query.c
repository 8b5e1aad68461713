#include "sample-status.h"
#include "status/tdad-feature-query.h"

#define ALL "home search total coupon redirect export untitled"

static char *
run_query (SampleStatus *sample, const char *text,
           GPtrArray *(*run) (const TdadFeatureQuery *, TdadFeatureIndex *))
{
  g_autoptr (TdadFeatureIndex) index = tdad_feature_index_new (&sample->status);
  g_autoptr (TdadFeatureQuery) query = tdad_feature_query_new (text);
  g_autoptr (GPtrArray) found = run (query, index);

  g_test_message ("query: %s", g_utf8_validate (text, -1, NULL) ? text : "not UTF-8");
  return join_ids (found);
}

static void
test_filter (SampleStatus *sample, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "", ALL },
    { " \t is: in: - \"\" ", ALL },
    { "cafe", "search" },
    { "CAFÉ", "search" },
    { "grosse", "coupon" },
    { "warenkorb", "total coupon" },
    { "front", "search total coupon" },
    { "shop/cart/tot", "total" },
    { "untitled", "untitled" },
    { "free shipping", "total coupon" },
    { "\"free shipping\"", "total" },
    { "\"free ship", "total" },
    { "shipping -coupons", "total" },
    { "\xff", "" },
    { "is:red", "search" },
    { "IS:Red", "search" },
    { "is:broken", "search export" },
    { "is:needs-you", "total" },
    { "is:amber", "total" },
    { "is:working", "coupon" },
    { "is:blue", "coupon" },
    { "is:grey", "redirect untitled" },
    { "is:ready", "search redirect" },
    { "is:flagged", "home" },
    { "is:flaky", "home" },
    { "is:regressed", "search" },
    { "is:blocked", "" },
    { "is:green,stale", "home untitled" },
    { "is:green,", "home" },
    { "is:ready is:pending", "redirect" },
    { "-is:green -is:grey", "search total coupon export" },
    { "is:sta", "untitled" },
    { "is:purple", "" },
    /* Neither `stored` and `required` nor `already` name a state. */
    { "red", "search redirect" },
    { "ready", "search redirect" },
    { "already", "home" },
    { "needs you", "total" },
    { "cart needs you shipping", "total" },
    { "-needs you in:shop", "search coupon" },
    { "working", "coupon" },
    { "fixing", "coupon" },
    { "in:shop", "search total coupon" },
    { "in:sho", "search total coupon redirect export" },
    { "in:shop/cart is:working", "coupon" },
    { "in:cart", "total coupon" },
    { "in:\"back office\"", "redirect export" },
    { "-in:shop", "home redirect export untitled" },
    { "in:nowhere", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *found = run_query (sample, cases[i][0], tdad_feature_query_filter);

    g_assert_cmpstr (found, ==, cases[i][1]);
  }
}

static void
test_find_puts_the_best_first (SampleStatus *sample, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "home", "home export search" },       { "red", "redirect search" },
    { "cart", "total cart coupon" },        { "office", "shop-admin redirect export" },
    { "-is:grey in:shop-admin", "export" }, { "-is:green,grey,broken,blue", "total" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *found = run_query (sample, cases[i][0], tdad_feature_query_find);

    g_assert_cmpstr (found, ==, cases[i][1]);
  }
}

/* A count of a folder's features leads to exactly those. */
static void
test_spelled_queries_find_what_was_counted (SampleStatus *sample, gconstpointer data)
{
  GPtrArray *nodes = sample->project.graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *folder = nodes->pdata[i];

    for (TdadCondition each = 0; folder->children != NULL && each < TDAD_N_CONDITIONS; each++) {
      g_autofree char *text = tdad_feature_query_spell (folder, TDAD_TRAIT_OF (each));
      g_autofree char *found = run_query (sample, text, tdad_feature_query_filter);
      g_autoptr (GPtrArray) counted = g_ptr_array_new ();

      tdad_node_collect_features (folder, counted);
      for (guint j = counted->len; j-- > 0;)
        if (tdad_status_get (&sample->status, counted->pdata[j])->condition != each)
          g_ptr_array_remove_index (counted, j);

      g_autofree char *expected = join_ids (counted);
      g_assert_cmpstr (found, ==, expected);
    }
  }
}

static void
test_traits_are_replaced (void)
{
  g_autoptr (TdadFeatureQuery) query
      = tdad_feature_query_new ("\"a  b\" is:stale,purple needs you -is:flaky is:ready in:x");
  g_autofree char *without = tdad_feature_query_dup_with_traits (query, 0);
  g_autofree char *broken
      = tdad_feature_query_dup_with_traits (query, tdad_tone_get_traits (TDAD_TONE_RED));

  g_assert_cmpuint (tdad_feature_query_get_traits (query), ==,
                    TDAD_TRAIT_OF (TDAD_CONDITION_STALE) | TDAD_TRAIT_READY);
  g_assert_cmpstr (tdad_feature_query_get_unknown (query), ==, "purple");
  g_assert_cmpstr (without, ==, "\"a  b\" needs you -is:flaky in:x");
  g_assert_cmpstr (broken, ==, "is:red,error \"a  b\" needs you -is:flaky in:x");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/feature-query/filter", SampleStatus, NULL, sample_status_set_up, test_filter,
              sample_status_tear_down);
  g_test_add ("/feature-query/find-puts-the-best-first", SampleStatus, NULL, sample_status_set_up,
              test_find_puts_the_best_first, sample_status_tear_down);
  g_test_add ("/feature-query/spelled-queries-find-what-was-counted", SampleStatus, NULL,
              sample_status_set_up, test_spelled_queries_find_what_was_counted,
              sample_status_tear_down);
  g_test_add_func ("/feature-query/traits-are-replaced", test_traits_are_replaced);
  return g_test_run ();
}
