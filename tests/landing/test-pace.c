#include "landing/tdad-pace.h"

static void
test_table (void)
{
  static const struct {
    TdadPace pace;
    gboolean is_due;
  } cases[] = {
    { { .n_staged = 0, .is_idle = TRUE }, FALSE },
    { { .n_staged = 1, .n_landed = 500 }, TRUE }, /* the first */
    { { .n_staged = 1, .n_landed = 2, .duration = 10 }, TRUE },
    { { .n_staged = 1, .n_landed = 3, .duration = 10 }, FALSE },
    { { .n_staged = 49, .n_landed = 100, .duration = 10, .rest = 59 }, FALSE },
    { { .n_staged = 50, .n_landed = 100, .duration = 10 }, TRUE },
    { { .n_staged = 1, .n_landed = 100, .duration = 10, .rest = 60 }, TRUE },
    { { .n_staged = 1, .n_landed = 100, .duration = 10, .is_idle = TRUE }, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (tdad_pace_is_due (&cases[i].pace), ==, cases[i].is_due);
}

/* A test file takes one unit of time, and a feature takes @period. */
static void
test_cost_is_bounded (void)
{
  for (guint period = 3; period < 10000; period *= 3) {
    TdadPace pace = { 0 };
    guint count = 1000;
    gint64 cost = 0;

    for (guint built = 1; built <= count; built++) {
      pace.n_staged++;
      pace.rest += period;
      pace.is_idle = built == count;
      if (tdad_pace_is_due (&pace)) {
        pace = (TdadPace){ .n_landed = built, .duration = built };
        cost += built;
      }
    }
    g_assert_cmpuint (pace.n_landed, ==, count);
    g_assert_cmpint (cost, <=, count * (gint64)(4 + period / 6));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pace/table", test_table);
  g_test_add_func ("/pace/cost-is-bounded", test_cost_is_bounded);
  return g_test_run ();
}
