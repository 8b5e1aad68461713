#include "ui/diff/tdad-row-scroller.h"
#include <math.h>

/* The place is kept as a row and where its top is, not in pixels from the start. So nothing jumps
 * when a row turns out to have another height than was estimated. */
struct _TdadRowScroller {
  GtkWidget parent_instance;
  const TdadRowSource *source;
  gpointer owner;
  GtkAdjustment *adjustments[2]; /* by orientation */
  GtkScrollablePolicy policies[2];
  double value; /* that of the adjustment which the place agrees with */

  gboolean is_placed; /* the widgets are those of the rows in view */
  int height;         /* of the view, when they were placed */
  guint n_rows;
  int *heights;
  int width;      /* for which the heights are */
  double total;   /* their sum */
  guint top;      /* the row at the top edge */
  int top_y;      /* 0 or less */
  guint end;      /* the first row below the view */
  int heading;    /* the row that stays at the top, or -1 */
  int heading_y;  /* 0 or less */
  int wanted;     /* the row to reveal in the next layout, or -1 */
  TdadReveal how; /* to reveal it */

  GHashTable *widgets; /* by row, without the pinned one */
  GtkWidget *pinned;
  int pinned_row;
};

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

G_DEFINE_FINAL_TYPE_WITH_CODE (TdadRowScroller, tdad_row_scroller, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

GtkWidget *
tdad_row_scroller_get_widget (TdadRowScroller *self, guint row)
{
  return (int)row == self->pinned_row ? self->pinned
                                      : g_hash_table_lookup (self->widgets, GUINT_TO_POINTER (row));
}

static int
measure_widget (GtkWidget *widget, int width)
{
  int least_width;
  int height;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, MAX (width, least_width), NULL, &height,
                      NULL, NULL);
  return height;
}

static int
measure_row (TdadRowScroller *self, guint row)
{
  GtkWidget *widget = tdad_row_scroller_get_widget (self, row);

  if (!widget) {
    widget = self->source->create (self->owner, row);
    g_hash_table_insert (self->widgets, GUINT_TO_POINTER (row), widget);
    gtk_widget_set_parent (widget, GTK_WIDGET (self));
  }

  int height = measure_widget (widget, self->width);
  self->total += height - self->heights[row];
  return self->heights[row] = height;
}

static void
estimate_heights (TdadRowScroller *self, int width)
{
  self->width = width;
  self->total = 0;
  for (guint i = 0; i < self->n_rows; i++)
    self->total += self->heights[i] = self->source->estimate_height (self->owner, i, width);
}

/* Makes `top` the row at the top edge again. */
static void
settle_top (TdadRowScroller *self)
{
  while (self->top_y > 0 && self->top > 0)
    self->top_y -= measure_row (self, --self->top);
  while (self->top + 1 < self->n_rows && self->top_y + measure_row (self, self->top) <= 0)
    self->top_y += self->heights[self->top++];
  self->top_y = MIN (self->top_y, 0);
}

/* Returns where the last row in view ends. */
static int
fill_down (TdadRowScroller *self, int height)
{
  settle_top (self);

  int y = self->top_y;
  for (self->end = self->top; self->end < self->n_rows && y < height; self->end++)
    y += measure_row (self, self->end);
  return y;
}

static int
find_y (TdadRowScroller *self, guint row)
{
  int y = self->top_y;

  for (guint i = self->top; i < row; i++)
    y += self->heights[i];
  return y;
}

static void
place_wanted (TdadRowScroller *self, int height)
{
  guint row = MIN ((guint)self->wanted, self->n_rows - 1);
  int heading = self->source->find_heading (self->owner, row);
  int first_y = heading < 0 || heading == (int)row ? 0 : measure_row (self, heading);
  int last_y = MAX (height - measure_row (self, row), first_y);
  int y = row < self->top ? G_MININT : row > self->end ? G_MAXINT : find_y (self, row);

  if (self->how == TDAD_REVEAL_TOP)
    y = first_y;
  else if (self->how == TDAD_REVEAL_CONTEXT && (y < first_y || y > last_y * 3 / 4))
    y = height / 4;
  self->top = row;
  self->top_y = CLAMP (y, first_y, last_y);
}

static void
place_heading (TdadRowScroller *self)
{
  self->heading = self->source->find_heading (self->owner, self->top);
  self->heading_y = 0;
  if (self->heading < 0)
    return;

  /* The next heading pushes it out. */
  int height = measure_row (self, self->heading);
  int y = self->top_y;
  for (guint i = self->top; i < self->end && y < height; y += self->heights[i++])
    if (self->source->find_heading (self->owner, i) != self->heading) {
      self->heading_y = y - height;
      break;
    }
}

static void
place_rows (TdadRowScroller *self, int height)
{
  if (self->wanted >= 0)
    place_wanted (self, height);

  int spare = height - fill_down (self, height);
  if (spare > 0) {
    self->top_y += spare;
    fill_down (self, height);
  }
  place_heading (self);
}

static gboolean
is_out_of_view (gpointer key, gpointer widget, gpointer data)
{
  TdadRowScroller *self = data;
  guint row = GPOINTER_TO_UINT (key);

  return (int)row == self->pinned_row
         || ((row < self->top || row >= self->end) && (int)row != self->heading);
}

static void
allocate_widget (TdadRowScroller *self, GtkWidget *widget, int y)
{
  int height = measure_widget (widget, self->width);
  int least_width;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_size_allocate (widget,
                            &(GtkAllocation){ 0, y, MAX (self->width, least_width), height }, -1);
}

/* Children are drawn, and read out, in their order. */
static GtkWidget *
put_after (TdadRowScroller *self, guint row, GtkWidget *previous)
{
  GtkWidget *widget = tdad_row_scroller_get_widget (self, row);

  if (gtk_widget_get_prev_sibling (widget) != previous)
    gtk_widget_insert_after (widget, GTK_WIDGET (self), previous);
  return widget;
}

static gboolean
is_over_others (TdadRowScroller *self, int row)
{
  return row >= 0 && row == self->heading && (row != (int)self->top || self->top_y != 0);
}

static void
order_rows (TdadRowScroller *self)
{
  GtkWidget *previous = NULL;

  for (guint i = self->top; i < self->end; i++)
    if (!is_over_others (self, (int)i))
      previous = put_after (self, i, previous);
  if (is_over_others (self, self->heading))
    put_after (self, self->heading, previous);
}

static void
allocate_rows (TdadRowScroller *self, int height)
{
  int y = self->top_y;

  for (guint i = self->top; i < self->end; y += self->heights[i++])
    if (!is_over_others (self, (int)i))
      allocate_widget (self, tdad_row_scroller_get_widget (self, i), y);
  if (is_over_others (self, self->heading))
    allocate_widget (self, tdad_row_scroller_get_widget (self, self->heading), self->heading_y);
  if (self->pinned && (self->pinned_row < (int)self->top || self->pinned_row >= (int)self->end))
    allocate_widget (self, self->pinned, height);
}

static void
update_adjustment (TdadRowScroller *self, int height)
{
  self->value = -self->top_y;
  for (guint i = 0; i < self->top; i++)
    self->value += self->heights[i];
  if (self->adjustments[GTK_ORIENTATION_VERTICAL])
    gtk_adjustment_configure (self->adjustments[GTK_ORIENTATION_VERTICAL], self->value, 0,
                              MAX (self->total, height), height * 0.1, height * 0.9, height);
}

static void
tdad_row_scroller_measure (GtkWidget *widget, GtkOrientation orientation, int for_size,
                           int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural = TDAD_ROW_SCROLLER (widget)->source->natural_width;
}

/* GTK loses track of what it must allocate if widgets come and go during an allocation. So the rows
 * are chosen after each layout that needs it, and GTK lays out once more before it draws. */
static void
on_laid_out (TdadRowScroller *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int height = gtk_widget_get_height (GTK_WIDGET (self));

  if (self->is_placed || width <= 0 || height <= 0)
    return;
  if (self->source->resize)
    self->source->resize (self->owner, width);
  if (width != self->width)
    estimate_heights (self, width);
  if (self->n_rows > 0)
    place_rows (self, height);
  self->wanted = -1;
  self->height = height;
  g_hash_table_foreach_remove (self->widgets, is_out_of_view, self);
  order_rows (self);
  update_adjustment (self, height);
  self->is_placed = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
queue_placing (TdadRowScroller *self)
{
  self->is_placed = FALSE;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (GTK_WIDGET (self)),
                                   GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

static gboolean
has_same_heights (TdadRowScroller *self)
{
  for (guint i = self->top; i < self->end; i++)
    if (measure_widget (tdad_row_scroller_get_widget (self, i), self->width) != self->heights[i])
      return FALSE;
  return TRUE;
}

static void
tdad_row_scroller_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadRowScroller *self = TDAD_ROW_SCROLLER (widget);

  if (self->is_placed)
    allocate_rows (self, height);
  if (!self->is_placed || width != self->width || height != self->height
      || !has_same_heights (self))
    queue_placing (self);
}

static void
tdad_row_scroller_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_row_scroller_parent_class)->map (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout", G_CALLBACK (on_laid_out),
                           widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  queue_placing (TDAD_ROW_SCROLLER (widget));
}

static void
tdad_row_scroller_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), on_laid_out, widget);
  GTK_WIDGET_CLASS (tdad_row_scroller_parent_class)->unmap (widget);
}

static void
on_scrolled (TdadRowScroller *self, GtkAdjustment *adjustment)
{
  double value = round (gtk_adjustment_get_value (adjustment));
  double page = gtk_adjustment_get_page_size (adjustment);

  if (value == self->value || self->n_rows == 0)
    return;
  if (value > 0 && value + page >= gtk_adjustment_get_upper (adjustment)) {
    /* The layout moves it down as far as there is room. */
    self->top = self->n_rows - 1;
    self->top_y = 0;
  } else if (value > 0 && fabs (value - self->value - self->top_y) <= page) {
    self->top_y -= (int)(value - self->value);
  } else {
    double y = -value;

    for (self->top = 0; self->top + 1 < self->n_rows && y + self->heights[self->top] <= 0;)
      y += self->heights[self->top++];
    self->top_y = (int)y;
  }
  self->value = value;
  queue_placing (self);
}

void
tdad_row_scroller_set_source (TdadRowScroller *self, const TdadRowSource *source, gpointer owner)
{
  self->source = source;
  self->owner = owner;
}

void
tdad_row_scroller_reset (TdadRowScroller *self, guint n_rows, guint row, int y)
{
  g_hash_table_remove_all (self->widgets);
  g_free (self->heights);
  self->heights = g_new0 (int, n_rows);
  self->n_rows = n_rows;
  self->width = -1;
  self->top = self->end = row < n_rows ? row : 0;
  self->top_y = n_rows > 0 ? y : 0;
  self->heading = self->wanted = self->pinned_row = -1;
  queue_placing (self);
}

void
tdad_row_scroller_pin (TdadRowScroller *self, GtkWidget *widget, int row)
{
  if (widget != self->pinned) {
    g_clear_pointer (&self->pinned, gtk_widget_unparent);
    self->pinned = widget;
    if (widget)
      gtk_widget_set_parent (widget, GTK_WIDGET (self));
  }
  self->pinned_row = widget ? row : -1;
  queue_placing (self);
}

void
tdad_row_scroller_reveal (TdadRowScroller *self, guint row, TdadReveal how)
{
  self->wanted = (int)row;
  self->how = how;
  queue_placing (self);
}

gboolean
tdad_row_scroller_is_revealing (TdadRowScroller *self, TdadReveal *how)
{
  *how = self->how;
  return self->wanted >= 0;
}

guint
tdad_row_scroller_get_top (TdadRowScroller *self, int *y)
{
  if (y)
    *y = self->top_y;
  return self->top;
}

gboolean
tdad_row_scroller_shows (TdadRowScroller *self, guint row)
{
  return (int)row == self->wanted || (row >= self->top && row < self->end);
}

int
tdad_row_scroller_pick (TdadRowScroller *self, double y)
{
  int bottom = self->top_y;

  if (self->heading >= 0 && y >= 0 && y < self->heading_y + self->heights[self->heading])
    return self->heading;
  for (guint i = self->top; i < self->end; i++)
    if (y < (bottom += self->heights[i]) || i + 1 == self->end)
      return (int)i;
  return -1;
}

void
tdad_row_scroller_foreach (TdadRowScroller *self,
                           void (*func) (gpointer owner, guint row, GtkWidget *widget))
{
  GHashTableIter iter;
  gpointer row;
  gpointer widget;

  g_hash_table_iter_init (&iter, self->widgets);
  while (g_hash_table_iter_next (&iter, &row, &widget))
    func (self->owner, GPOINTER_TO_UINT (row), widget);
}

static void
set_adjustment (TdadRowScroller *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation])
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_set_object (&self->adjustments[orientation], adjustment);
  if (adjustment && orientation == GTK_ORIENTATION_VERTICAL)
    g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_scrolled), self);
}

static void
tdad_row_scroller_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TdadRowScroller *self = TDAD_ROW_SCROLLER (object);

  if (id < PROP_HSCROLL_POLICY)
    set_adjustment (self, id - PROP_HADJUSTMENT, g_value_get_object (value));
  else
    self->policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum (value);
}

static void
tdad_row_scroller_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  TdadRowScroller *self = TDAD_ROW_SCROLLER (object);

  if (id < PROP_HSCROLL_POLICY)
    g_value_set_object (value, self->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, (int)self->policies[id - PROP_HSCROLL_POLICY]);
}

static void
tdad_row_scroller_dispose (GObject *object)
{
  TdadRowScroller *self = TDAD_ROW_SCROLLER (object);

  tdad_row_scroller_reset (self, 0, 0, 0);
  g_clear_pointer (&self->pinned, gtk_widget_unparent);
  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  G_OBJECT_CLASS (tdad_row_scroller_parent_class)->dispose (object);
}

static void
tdad_row_scroller_finalize (GObject *object)
{
  g_hash_table_unref (TDAD_ROW_SCROLLER (object)->widgets);
  G_OBJECT_CLASS (tdad_row_scroller_parent_class)->finalize (object);
}

static void
tdad_row_scroller_class_init (TdadRowScrollerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = tdad_row_scroller_set_property;
  object_class->get_property = tdad_row_scroller_get_property;
  object_class->dispose = tdad_row_scroller_dispose;
  object_class->finalize = tdad_row_scroller_finalize;
  widget_class->map = tdad_row_scroller_map;
  widget_class->unmap = tdad_row_scroller_unmap;
  widget_class->measure = tdad_row_scroller_measure;
  widget_class->size_allocate = tdad_row_scroller_size_allocate;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_css_name (widget_class, "tdad-rows");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
tdad_row_scroller_init (TdadRowScroller *self)
{
  self->widgets = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)gtk_widget_unparent);
  self->heading = self->wanted = self->pinned_row = -1;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
