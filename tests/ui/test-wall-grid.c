#include "ui/agents/tdad-wall-grid.h"

static void
test_grids (void)
{
  static const struct {
    int width, height;
    guint count;
    TdadWallGrid grid;
  } cases[] = {
    { 0, 0, 0, { 1, 1, 1 } },      { 430, 1000, 4, { 1, 1, 1 } },   { 690, 560, 4, { 1, 2, 2 } },
    { 690, 950, 4, { 1, 4, 4 } },  { 1000, 300, 4, { 2, 1, 2 } },   { 1650, 950, 1, { 1, 1, 1 } },
    { 1650, 950, 2, { 2, 1, 2 } }, { 1650, 950, 3, { 2, 2, 3 } },   { 1650, 950, 4, { 2, 2, 4 } },
    { 1650, 950, 5, { 3, 2, 5 } }, { 1650, 950, 16, { 3, 4, 12 } }, { 2000, 300, 3, { 3, 1, 3 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    TdadWallGrid grid = tdad_wall_grid_fit (cases[i].width, cases[i].height, cases[i].count);

    g_assert_cmpmem (&grid, sizeof grid, &cases[i].grid, sizeof grid);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wall-grid/grids", test_grids);
  return g_test_run ();
}
