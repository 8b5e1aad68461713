#pragma once
#include <glib.h>

/* Works out how many terminals fit, in how many rows and columns. It uses no GTK. */
typedef struct {
  guint columns;
  guint rows;
  guint n_shown; /* the last row may have fewer, which then share its width */
} TdadWallGrid;

/* For @count terminals in so many pixels. At least one is shown. */
TdadWallGrid tdad_wall_grid_fit (int width, int height, guint count);
