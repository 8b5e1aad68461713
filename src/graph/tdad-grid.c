#include "graph/tdad-grid.h"
#include <math.h>

#define LEAST_COLUMNS 4

/* So many columns give that many cells a window's shape, 16 to 10. */
static double
count_columns (double n_cells)
{
  return sqrt (n_cells * 1.6 * TDAD_ROW_PITCH / TDAD_COLUMN_PITCH);
}

static void
measure (const TdadPoint *corners, guint count, TdadPoint *least, TdadPoint *most)
{
  *least = *most = corners[0];
  for (guint i = 1; i < count; i++) {
    *least = (TdadPoint){ MIN (least->x, corners[i].x), MIN (least->y, corners[i].y) };
    *most = (TdadPoint){ MAX (most->x, corners[i].x), MAX (most->y, corners[i].y) };
  }
}

TdadPoint
tdad_grid_find_next (const TdadPoint *corners, guint count, const TdadPoint *after)
{
  TdadPoint least, most;
  double row_end = -INFINITY;

  measure (corners, count, &least, &most);

  /* A row has room if it ends before this. */
  double limit
      = least.x + (MAX (LEAST_COLUMNS, ceil (count_columns (count))) - 1.5) * TDAD_COLUMN_PITCH;
  if (after && after->x < limit)
    return (TdadPoint){ after->x + TDAD_COLUMN_PITCH, after->y };
  for (guint i = 0; i < count; i++)
    if (corners[i].y > most.y - TDAD_ROW_PITCH)
      row_end = MAX (row_end, corners[i].x);
  if (row_end < limit)
    return (TdadPoint){ row_end + TDAD_COLUMN_PITCH, most.y };
  return (TdadPoint){ least.x, most.y + TDAD_ROW_PITCH };
}

void
tdad_grid_wrap (TdadPoint *corners, guint count)
{
  TdadPoint least, most;

  if (count == 0)
    return;
  measure (corners, count, &least, &most);

  double n_columns = round ((most.x - least.x) / TDAD_COLUMN_PITCH) + 1;
  double n_cells = n_columns * ((most.y - least.y) / TDAD_ROW_PITCH + 1);
  /* A cut turns arrows back, which only a long row is worth. */
  if (n_columns <= MAX (LEAST_COLUMNS + 1, 2 * count_columns (n_cells)))
    return;

  double width = MAX (LEAST_COLUMNS, ceil (count_columns (n_cells))) * TDAD_COLUMN_PITCH;
  for (guint i = 0; i < count; i++) {
    double band = floor ((corners[i].x - least.x + TDAD_COLUMN_PITCH / 2.0) / width);

    corners[i].x -= band * width;
    corners[i].y += band * (most.y - least.y + TDAD_ROW_PITCH);
  }
}
