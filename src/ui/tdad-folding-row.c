#include "ui/tdad-folding-row.h"

#define SPACING 6

typedef struct {
  int count;
  int row_width;
  int widest;
  int tallest;
} Sizes;

static Sizes
measure_children (GtkWidget *widget)
{
  Sizes sizes = { .row_width = -SPACING };

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child)) {
    GtkRequisition natural;

    gtk_widget_get_preferred_size (child, NULL, &natural);
    sizes.count++;
    sizes.row_width += natural.width + SPACING;
    sizes.widest = MAX (sizes.widest, natural.width);
    sizes.tallest = MAX (sizes.tallest, natural.height);
  }
  return sizes;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  Sizes sizes = measure_children (widget);
  int n_rows = for_size < 0 || for_size >= sizes.row_width ? 1 : (sizes.count + 1) / 2;

  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = MIN (2 * sizes.widest + SPACING, sizes.row_width);
    *natural = sizes.row_width;
  } else {
    *minimum = *natural = n_rows * (sizes.tallest + SPACING) - SPACING;
  }
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  Sizes sizes = measure_children (widget);
  gboolean is_folded = width < sizes.row_width;
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int x = 0, y = 0, index = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child)) {
    int own = (width - SPACING) / 2;

    if (!is_folded)
      gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &own, NULL, NULL);
    gtk_widget_size_allocate (
        child, &(GtkAllocation){ is_mirrored ? width - x - own : x, y, own, sizes.tallest }, -1);
    x += own + SPACING;
    if (is_folded && ++index % 2 == 0) {
      x = 0;
      y += sizes.tallest + SPACING;
    }
  }
}

GtkLayoutManager *
tdad_folding_row_layout_new (void)
{
  return gtk_custom_layout_new (get_request_mode, measure, allocate);
}
