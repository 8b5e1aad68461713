#include "ui/tdad-wrap-layout.h"
#include "ui/tdad-look.h"

struct _TdadWrapLayout {
  GtkLayoutManager parent_instance;
  int spacing;
  int cell_width;
};

G_DEFINE_FINAL_TYPE (TdadWrapLayout, tdad_wrap_layout, GTK_TYPE_LAYOUT_MANAGER)

/* Each has the child as its data. */
static GArray *
measure_widths (TdadWrapLayout *self, GtkWidget *widget)
{
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (GtkRequestedSize));
  int cell_width = (int)(self->cell_width * tdad_look_get_text_scale (widget));

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child)) {
    GtkRequestedSize size = { .data = child };

    if (!gtk_widget_should_layout (child))
      continue;
    gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &size.minimum_size,
                        &size.natural_size, NULL, NULL);
    cell_width = MAX (cell_width, size.minimum_size);
    g_array_append_val (sizes, size);
  }
  for (guint i = 0; self->cell_width > 0 && i < sizes->len; i++)
    g_array_index (sizes, GtkRequestedSize, i).natural_size = cell_width;
  return sizes;
}

/* Cells are spread evenly over their lines, so that none is left alone on the last. */
static int
count_in_line (TdadWrapLayout *self, const GtkRequestedSize *sizes, int n_left, int width)
{
  int count = 1;

  for (int used = sizes[0].natural_size; count < n_left; count++) {
    used += self->spacing + sizes[count].natural_size;
    if (used > width)
      break;
  }

  int n_lines = (n_left + count - 1) / count;
  return self->cell_width > 0 ? (n_left + n_lines - 1) / n_lines : count;
}

/* Returns the height. */
static int
lay_out (TdadWrapLayout *self, GtkWidget *widget, int width, gboolean allocates)
{
  g_autoptr (GArray) sizes = measure_widths (self, widget);
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int y = 0;

  for (int first = 0, count; first < (int)sizes->len; first += count) {
    GtkRequestedSize *line = &g_array_index (sizes, GtkRequestedSize, first);
    int height = 0;

    count = count_in_line (self, line, (int)sizes->len - first, width);
    for (int i = 0, child_height; i < count; i++) {
      int share = (width - (count - 1) * self->spacing + i) / count;

      line[i].natural_size = MAX (self->cell_width > 0 ? share : MIN (line[i].natural_size, width),
                                  line[i].minimum_size);
      gtk_widget_measure (line[i].data, GTK_ORIENTATION_VERTICAL, line[i].natural_size, NULL,
                          &child_height, NULL, NULL);
      height = MAX (height, child_height);
    }
    for (int i = 0, x = 0; allocates && i < count; x += line[i++].natural_size + self->spacing)
      gtk_widget_size_allocate (
          line[i].data,
          &(GtkAllocation){ is_mirrored ? width - x - line[i].natural_size : x, y,
                            line[i].natural_size, height },
          -1);
    y += height + self->spacing;
  }
  return MAX (y - self->spacing, 0);
}

static void
measure (GtkLayoutManager *layout, GtkWidget *widget, GtkOrientation orientation, int for_size,
         int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  TdadWrapLayout *self = TDAD_WRAP_LAYOUT (layout);
  g_autoptr (GArray) sizes = measure_widths (self, widget);

  *minimum = *natural = 0;
  for (guint i = 0; i < sizes->len; i++) {
    *minimum = MAX (*minimum, g_array_index (sizes, GtkRequestedSize, i).minimum_size);
    *natural += g_array_index (sizes, GtkRequestedSize, i).natural_size + (i ? self->spacing : 0);
  }
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = lay_out (self, widget, for_size < 0 ? *natural : for_size, FALSE);
}

static void
allocate (GtkLayoutManager *layout, GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (TDAD_WRAP_LAYOUT (layout), widget, width, TRUE);
}

static GtkSizeRequestMode
get_request_mode (GtkLayoutManager *layout, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

GtkLayoutManager *
tdad_wrap_layout_new (int spacing, int cell_width)
{
  TdadWrapLayout *self = g_object_new (TDAD_TYPE_WRAP_LAYOUT, NULL);

  self->spacing = spacing;
  self->cell_width = cell_width;
  return GTK_LAYOUT_MANAGER (self);
}

static void
tdad_wrap_layout_class_init (TdadWrapLayoutClass *klass)
{
  GtkLayoutManagerClass *layout_class = GTK_LAYOUT_MANAGER_CLASS (klass);

  layout_class->measure = measure;
  layout_class->allocate = allocate;
  layout_class->get_request_mode = get_request_mode;
}

static void
tdad_wrap_layout_init (TdadWrapLayout *self)
{
}
