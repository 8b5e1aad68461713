#include "ui/agents/tdad-wall-grid.h"

/* About 55 columns and 10 lines under a heading. */
#define LEAST_WIDTH 480
#define LEAST_HEIGHT 230

/* Below this the window is narrow, and has one terminal however tall it is. */
#define NARROW_WIDTH 560

TdadWallGrid
tdad_wall_grid_fit (int width, int height, guint count)
{
  guint most_columns = MAX (width / LEAST_WIDTH, 1);
  guint most_rows = width < NARROW_WIDTH ? 1 : MAX (height / LEAST_HEIGHT, 1);
  TdadWallGrid grid = { 1, 1, CLAMP (count, 1, most_columns * most_rows) };

  /* As square as the room allows, and side by side first. */
  while (grid.columns * grid.rows < grid.n_shown)
    if (grid.columns < most_columns && (grid.columns <= grid.rows || grid.rows == most_rows))
      grid.columns++;
    else
      grid.rows++;
  grid.rows = (grid.n_shown + grid.columns - 1) / grid.columns;
  return grid;
}
