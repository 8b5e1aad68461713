#include "graph/tdad-grid.h"

static TdadPoint
measure_in_cells (const TdadPoint *corners, guint count)
{
  TdadPoint size = { 0, 0 };

  for (guint i = 0; i < count; i++) {
    size.x = MAX (size.x, corners[i].x / TDAD_COLUMN_PITCH + 1);
    size.y = MAX (size.y, corners[i].y / TDAD_ROW_PITCH + 1);
    for (guint j = 0; j < i; j++)
      g_assert_true (corners[i].x != corners[j].x || corners[i].y != corners[j].y);
  }
  return size;
}

/* Adds cards one by one, both beside the previous card and with no card to go beside. */
static void
test_new_cards_fill_rows (void)
{
  static const struct {
    guint count;
    TdadPoint size;
  } cases[] = { { 4, { 4, 1 } }, { 5, { 4, 2 } }, { 12, { 4, 3 } }, { 100, { 9, 17 } } };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    TdadPoint corners[100] = { { 0, 0 } };

    for (guint n = 1; n < cases[i / 2].count; n++)
      corners[n] = tdad_grid_find_next (corners, n, i % 2 ? &corners[n - 1] : NULL);

    TdadPoint size = measure_in_cells (corners, cases[i / 2].count);
    g_assert_cmpfloat (size.x, ==, cases[i / 2].size.x);
    g_assert_cmpfloat (size.y, ==, cases[i / 2].size.y);
  }
}

static void
test_only_long_rows_wrap (void)
{
  static const struct {
    guint columns, rows;
    TdadPoint size;
  } cases[] = {
    { 5, 1, { 5, 1 } }, { 6, 1, { 4, 2 } },   { 20, 1, { 4, 5 } },
    { 8, 3, { 8, 3 } }, { 40, 2, { 8, 10 } }, { 10, 10, { 10, 10 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    TdadPoint corners[100];
    guint count = 0;

    for (guint column = 0; column < cases[i].columns; column++)
      for (guint row = 0; row < cases[i].rows; row++)
        corners[count++] = (TdadPoint){ column * TDAD_COLUMN_PITCH, row * TDAD_ROW_PITCH };
    tdad_grid_wrap (corners, count);

    TdadPoint size = measure_in_cells (corners, count);
    g_assert_cmpfloat (size.x, ==, cases[i].size.x);
    g_assert_cmpfloat (size.y, ==, cases[i].size.y);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid/new-cards-fill-rows", test_new_cards_fill_rows);
  g_test_add_func ("/grid/only-long-rows-wrap", test_only_long_rows_wrap);
  return g_test_run ();
}
