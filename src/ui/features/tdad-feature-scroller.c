#include "ui/features/tdad-feature-scroller.h"
#include "ui/features/tdad-feature-row.h"
#include <math.h>

struct _TdadFeatureScroller {
  AdwBin parent_instance;
  GtkAdjustment *adjustment;
  GtkWidget *list; /* the parent of the rows */
  TdadFeatureRows *rows;
  gboolean was_laid_out;
  double row_height;    /* known while there are more rows than fit */
  double offset, page;  /* at the last layout; the page is 0 after a scroll to a row */
  double wanted_offset; /* after the next layout; below 0 for none */
};

G_DEFINE_FINAL_TYPE (TdadFeatureScroller, tdad_feature_scroller, ADW_TYPE_BIN)

static guint
count_rows (TdadFeatureScroller *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->rows));
}

static int
compare_shifts (gconstpointer a, gconstpointer b)
{
  return *(const int *)a - *(const int *)b;
}

/* GTK anchors the view to one row, and would follow that row if it moved to the other end of the
 * list. This keeps most of the visible rows in place instead. A list that is scrolled to the top
 * stays at the top. */
static void
on_moving (TdadFeatureScroller *self, GArray *positions)
{
  double offset = self->wanted_offset >= 0 ? self->wanted_offset
                                           : gtk_adjustment_get_value (self->adjustment);
  double end = offset + gtk_adjustment_get_page_size (self->adjustment);
  g_autoptr (GArray) shifts = g_array_new (FALSE, FALSE, sizeof (int));

  self->wanted_offset = offset;
  if (offset < 1 || self->row_height <= 0)
    return;
  for (guint i = (guint)(offset / self->row_height);
       i < positions->len && i * self->row_height < end; i++)
    if (g_array_index (positions, guint, i) != GTK_INVALID_LIST_POSITION)
      g_array_append_vals (shifts, &(int){ (int)g_array_index (positions, guint, i) - (int)i }, 1);
  g_array_sort (shifts, compare_shifts);
  if (shifts->len > 0) {
    int median = g_array_index (shifts, int, shifts->len / 2);

    self->wanted_offset = MAX (offset + median * self->row_height, 0);
  }
}

/* Scrolling here causes no flicker, because GTK lays the frame out again before it draws it. */
static void
on_laid_out (TdadFeatureScroller *self)
{
  double offset = self->wanted_offset, page = gtk_adjustment_get_page_size (self->adjustment);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  /* GTK would keep the focused row at the same share of a new height. */
  if (offset < 0 && self->page > 0 && page != self->page
      && fabs (gtk_adjustment_get_value (self->adjustment) - self->offset)
             <= fabs (page - self->page))
    offset = self->offset;
  self->row_height
      = round (gtk_adjustment_get_upper (self->adjustment) / MAX (count_rows (self), 1));
  self->wanted_offset = -1;
  if (offset >= 0)
    gtk_adjustment_set_value (self->adjustment, offset);
  self->offset = gtk_adjustment_get_value (self->adjustment);
  self->page = page;
  /* Before its first layout GTK cannot tell where a row is. */
  if (!self->was_laid_out)
    tdad_feature_scroller_reveal (self);
  self->was_laid_out = TRUE;
}

/* Returns the row's widget, which GTK makes when the row comes into view. */
static GtkWidget *
scroll_to (TdadFeatureScroller *self, guint position)
{
  self->wanted_offset = -1;
  self->page = 0;
  gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);
  for (GtkWidget *row = gtk_widget_get_first_child (self->list); row;
       row = gtk_widget_get_next_sibling (row)) {
    GtkListItem *list_item = tdad_feature_row_find (row, NULL);

    if (list_item && gtk_list_item_get_position (list_item) == position)
      return row;
  }
  return NULL;
}

static void
on_rearranged (TdadFeatureScroller *self)
{
  GtkWidget *first = count_rows (self) > 0 ? scroll_to (self, 0) : NULL;

  self->wanted_offset = 0;
  if (first && gtk_widget_get_focus_child (self->list))
    gtk_widget_grab_focus (first);
}

gboolean
tdad_feature_scroller_reveal (TdadFeatureScroller *self)
{
  guint position = tdad_feature_rows_find_selected (self->rows);

  return position != GTK_INVALID_LIST_POSITION && scroll_to (self, position);
}

static guint
find_position_at (TdadFeatureScroller *self, double y)
{
  GtkWidget *any = gtk_widget_get_first_child (self->list);
  int width = gtk_widget_get_width (self->list), height = 0;

  /* Before its first layout, the list has no width. */
  if (any)
    gtk_widget_measure (any, GTK_ORIENTATION_VERTICAL, width > 0 ? width : -1, &height, NULL, NULL,
                        NULL);
  y = MAX (y, height / 2.0) + gtk_adjustment_get_value (self->adjustment);
  return MIN ((guint)(y / MAX (height, 1)), count_rows (self) - 1);
}

void
tdad_feature_scroller_select_at (TdadFeatureScroller *self, double y)
{
  GtkWidget *row = count_rows (self) > 0 ? scroll_to (self, find_position_at (self, y)) : NULL;

  if (row)
    tdad_feature_row_select (row);
}

TdadFeatureRows *
tdad_feature_scroller_get_rows (TdadFeatureScroller *self)
{
  return self->rows;
}

static gboolean
tdad_feature_scroller_grab_focus (GtkWidget *widget)
{
  TdadFeatureScroller *self = TDAD_FEATURE_SCROLLER (widget);
  guint position = tdad_feature_rows_find_selected (self->rows);

  if (count_rows (self) == 0)
    return FALSE;
  if (position == GTK_INVALID_LIST_POSITION)
    position = find_position_at (self, 0);

  GtkWidget *row = scroll_to (self, position);
  if (row && gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->rows), position)
      && tdad_feature_table_count_selected (tdad_feature_rows_get_table (self->rows)) == 1)
    tdad_feature_row_select (row);
  return row && gtk_widget_grab_focus (row);
}

static gboolean
tdad_feature_scroller_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !gtk_widget_get_focus_child (widget) && gtk_widget_grab_focus (widget);
}

TdadFeatureScroller *
tdad_feature_scroller_new (GtkWidget *view, TdadFeatureRows *rows)
{
  GtkScrolledWindow *window
      = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                      "propagate-natural-width", GTK_IS_GRID_VIEW (view), "child", view, NULL);
  TdadFeatureScroller *self
      = g_object_new (TDAD_TYPE_FEATURE_SCROLLER, "child", window, "vexpand", TRUE, NULL);

  self->adjustment = gtk_scrolled_window_get_vadjustment (window);
  self->list = GTK_IS_COLUMN_VIEW (view) ? gtk_widget_get_last_child (view) : view;
  self->rows = rows;
  g_object_set (view, "model", rows, NULL);
  g_signal_connect_object (rows, "moving", G_CALLBACK (on_moving), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "rearranged", G_CALLBACK (on_rearranged), self, G_CONNECT_SWAPPED);
  return self;
}

static void
tdad_feature_scroller_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_feature_scroller_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout", G_CALLBACK (on_laid_out),
                           widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
tdad_feature_scroller_class_init (TdadFeatureScrollerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->realize = tdad_feature_scroller_realize;
  widget_class->grab_focus = tdad_feature_scroller_grab_focus;
  widget_class->focus = tdad_feature_scroller_focus;
}

static void
tdad_feature_scroller_init (TdadFeatureScroller *self)
{
  self->wanted_offset = -1;
}
