#include "ui/diff/tdad-code-row.h"
#include "base/tdad-visible-text.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/tdad-look.h"
#include <math.h>

#define LEADING 4
#define NUMBER_PADDING 7
#define SIGN_COLUMNS 3
#define END_PADDING 9
#define TAB_COLUMNS 4
#define DEEPEST_WRAP_INDENT 14
#define FEWEST_COLUMNS 24

typedef struct {
  const TdadPatchLine *line;
  TdadTextRange range;
  PangoLayout *layout;
  GArray *words;
  TdadCodeState state;
} Cell;

struct _TdadCodeRow {
  GtkWidget parent_instance;
  TdadCodeMetrics metrics;
  Cell cells[2];
  guint n_cells;
};

G_DEFINE_FINAL_TYPE (TdadCodeRow, tdad_code_row, GTK_TYPE_WIDGET)

TdadCodeMetrics
tdad_code_metrics_measure (GtkWidget *widget, guint highest)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0000000000");
  g_autofree char *number = g_strdup_printf ("%03u", highest);
  TdadCodeMetrics self = { .context = gtk_widget_get_pango_context (widget) };
  int width;
  int height;

  pango_layout_get_size (layout, &width, &height);
  self.char_width = MAX (pango_units_to_double (width) / 10, 1);
  self.line_height = PANGO_PIXELS_CEIL (height) + LEADING;
  self.number_width = (int)ceil (self.char_width * (double)strlen (number)) + 2 * NUMBER_PADDING;
  return self;
}

static int
get_gutter_width (const TdadCodeMetrics *metrics, gboolean is_split)
{
  return metrics->number_width * (is_split ? 1 : 2);
}

int
tdad_code_metrics_get_indent (const TdadCodeMetrics *self, gboolean is_split)
{
  return get_gutter_width (self, is_split) + (int)(self->char_width * SIGN_COLUMNS);
}

static int
get_text_width (const TdadCodeMetrics *metrics, gboolean is_split, int width)
{
  int room = width / (is_split ? 2 : 1) - tdad_code_metrics_get_indent (metrics, is_split);

  return MAX (room - END_PADDING, (int)(metrics->char_width * FEWEST_COLUMNS));
}

int
tdad_code_row_estimate_height (const TdadCodeMetrics *metrics, guint length, gboolean is_split,
                               int width)
{
  double n_lines = ceil (length * metrics->char_width / get_text_width (metrics, is_split, width));

  return metrics->line_height * MAX ((int)n_lines, 1);
}

static gboolean
is_split (TdadCodeRow *self)
{
  return self->n_cells == 2;
}

static Cell *
get_cell (TdadCodeRow *self, TdadDiffSide side)
{
  return &self->cells[is_split (self) ? side : 0];
}

static graphene_rect_t
get_bounds (TdadCodeRow *self, const Cell *cell)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int start = cell == self->cells ? 0 : width / 2;
  int end = cell == self->cells && is_split (self) ? width / 2 : width;

  return GRAPHENE_RECT_INIT (start, 0, end - start, gtk_widget_get_height (GTK_WIDGET (self)));
}

static int
wrap (TdadCodeRow *self, int width)
{
  int height = self->metrics.line_height;

  for (Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
    int text_height;

    if (!cell->layout)
      continue;
    pango_layout_set_width (cell->layout,
                            get_text_width (&self->metrics, is_split (self), width) * PANGO_SCALE);
    pango_layout_get_pixel_size (cell->layout, NULL, &text_height);
    height = MAX (height, text_height + LEADING);
  }
  return height;
}

static GtkSizeRequestMode
tdad_code_row_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
tdad_code_row_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  TdadCodeRow *self = TDAD_CODE_ROW (widget);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = for_size < 0 ? self->metrics.line_height : wrap (self, for_size);
}

static void
tdad_code_row_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  wrap (TDAD_CODE_ROW (widget), width);
}

static void
fill (TdadCodeRow *self, GtkSnapshot *snapshot, const char *color, graphene_rect_t bounds)
{
  GdkRGBA rgba = tdad_look_get_color (GTK_WIDGET (self), color);

  gtk_snapshot_append_color (snapshot, &rgba, &bounds);
}

static void
draw_label (TdadCodeRow *self, GtkSnapshot *snapshot, const char *text, const char *color,
            double end)
{
  g_autoptr (PangoLayout) layout = pango_layout_new (self->metrics.context);
  GdkRGBA rgba = tdad_look_get_color (GTK_WIDGET (self), color);
  double start = round (end - self->metrics.char_width * (double)g_utf8_strlen (text, -1));

  pango_layout_set_text (layout, text, -1);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (start, LEADING / 2.0));
  gtk_snapshot_append_layout (snapshot, layout, &rgba);
  gtk_snapshot_restore (snapshot);
}

static void
draw_number (TdadCodeRow *self, GtkSnapshot *snapshot, const Cell *cell, guint number, int column)
{
  g_autofree char *text = g_strdup_printf ("%u", number);

  if (number > 0)
    draw_label (self, snapshot, text,
                cell->line->kind == TDAD_LINE_CONTEXT ? "tdad_diff_number" : "tdad_quiet",
                self->metrics.number_width * column - NUMBER_PADDING);
}

/* Where a click on the gutter would add a comment. */
static void
draw_plus (TdadCodeRow *self, GtkSnapshot *snapshot, int gutter)
{
  float size = (float)(self->metrics.line_height - self->metrics.line_height % 2 - 2);
  graphene_rect_t box = GRAPHENE_RECT_INIT (gutter + 2, 1, size, size);
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&outline, &box, 5));
  fill (self, snapshot, "accent_bg_color", box);
  gtk_snapshot_pop (snapshot);
  for (int i = 0; i < 2; i++) {
    graphene_rect_t bar;

    graphene_rect_inset_r (&box, i ? size / 2 - 1 : 4, i ? 4 : size / 2 - 1, &bar);
    fill (self, snapshot, "accent_fg_color", bar);
  }
}

static void
draw_gutter (TdadCodeRow *self, GtkSnapshot *snapshot, const Cell *cell)
{
  const TdadPatchLine *line = cell->line;
  int gutter = get_gutter_width (&self->metrics, is_split (self));

  if (cell->range.start > 0 || (cell->range.end == 0 && line->length > 0))
    return;
  if (cell == self->cells)
    draw_number (self, snapshot, cell, line->old_number, 1);
  if (cell == &self->cells[self->n_cells - 1])
    draw_number (self, snapshot, cell, line->new_number, is_split (self) ? 1 : 2);
  if (cell->state.has_plus)
    draw_plus (self, snapshot, gutter);
  else if (line->kind != TDAD_LINE_CONTEXT)
    draw_label (self, snapshot, line->kind == TDAD_LINE_ADDED ? "+" : "−", "tdad_quiet",
                gutter + self->metrics.char_width * 2);
}

/* Behind the bytes of @range, on each line that they wrap to. */
static void
draw_range (TdadCodeRow *self, GtkSnapshot *snapshot, const Cell *cell, TdadTextRange range,
            const char *color)
{
  int start = (int)(CLAMP (range.start, cell->range.start, cell->range.end) - cell->range.start);
  int end = (int)(CLAMP (range.end, cell->range.start, cell->range.end) - cell->range.start);

  if (start >= end)
    return;

  g_autoptr (PangoLayoutIter) iter = pango_layout_get_iter (cell->layout);
  do {
    PangoLayoutLine *line = pango_layout_iter_get_line_readonly (iter);
    int from = MAX (start, line->start_index);
    int to = MIN (end, line->start_index + line->length);
    g_autofree int *xs = NULL;
    int n_ranges = 0;
    PangoRectangle box;

    if (from < to)
      pango_layout_line_get_x_ranges (line, from, to, &xs, &n_ranges);
    pango_layout_iter_get_line_extents (iter, NULL, &box);
    for (const int *x = xs; n_ranges-- > 0; x += 2)
      fill (self, snapshot, color,
            GRAPHENE_RECT_INIT (PANGO_PIXELS (x[0]), PANGO_PIXELS (box.y) - LEADING / 2.0,
                                PANGO_PIXELS (x[1]) - PANGO_PIXELS (x[0]),
                                PANGO_PIXELS (box.height) + LEADING));
  } while (pango_layout_iter_next_line (iter));
}

static void
draw_text (TdadCodeRow *self, GtkSnapshot *snapshot, const Cell *cell)
{
  const TdadCodeState *state = &cell->state;
  GdkRGBA color = tdad_look_get_color (GTK_WIDGET (self), "view_fg_color");
  int indent = tdad_code_metrics_get_indent (&self->metrics, is_split (self));

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (indent, LEADING / 2.0));
  for (guint i = 0; cell->words && i < cell->words->len; i++)
    draw_range (self, snapshot, cell, g_array_index (cell->words, TdadTextRange, i),
                cell->line->kind == TDAD_LINE_ADDED ? "tdad_diff_added_word"
                                                    : "tdad_diff_removed_word");
  for (guint i = 0; state->matches && i < state->matches->len; i++)
    draw_range (self, snapshot, cell, g_array_index (state->matches, TdadTextRange, i),
                (int)i == state->current_match ? "tdad_diff_current_match" : "tdad_diff_match");
  if (state->is_selected)
    draw_range (self, snapshot, cell, state->selection, "tdad_diff_selection");
  if (state->is_selected && cell->line->length == 0 && state->selection.end > 0)
    fill (self, snapshot, "tdad_diff_selection",
          GRAPHENE_RECT_INIT (0, -LEADING / 2.0, round (self->metrics.char_width),
                              self->metrics.line_height));
  gtk_snapshot_append_layout (snapshot, cell->layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
draw_cursor (TdadCodeRow *self, GtkSnapshot *snapshot, graphene_rect_t bounds)
{
  GdkRGBA color = tdad_look_get_color (GTK_WIDGET (self), "tdad_diff_cursor");
  GskRoundedRect outline;

  gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&outline, &bounds, 0),
                              (float[]){ 1, 1, 1, 3 }, (GdkRGBA[]){ color, color, color, color });
}

static void
draw_cell (TdadCodeRow *self, GtkSnapshot *snapshot, const Cell *cell, graphene_rect_t bounds)
{
  graphene_rect_t gutter = bounds;

  gutter.size.width = (float)get_gutter_width (&self->metrics, is_split (self));
  if (!cell->line) {
    fill (self, snapshot, "tdad_diff_absent", bounds);
  } else if (cell->line->kind != TDAD_LINE_CONTEXT) {
    gboolean is_added = cell->line->kind == TDAD_LINE_ADDED;

    fill (self, snapshot, is_added ? "tdad_diff_added" : "tdad_diff_removed", bounds);
    fill (self, snapshot, is_added ? "tdad_diff_added" : "tdad_diff_removed", gutter);
  }
  if (cell != self->cells)
    fill (self, snapshot, "borders", GRAPHENE_RECT_INIT (0, 0, 1, bounds.size.height));
  if (cell->line) {
    draw_gutter (self, snapshot, cell);
    draw_text (self, snapshot, cell);
  }
  if (cell->state.has_cursor)
    draw_cursor (self, snapshot, bounds);
}

static void
tdad_code_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadCodeRow *self = TDAD_CODE_ROW (widget);

  for (const Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
    graphene_rect_t bounds = get_bounds (self, cell);

    gtk_snapshot_save (snapshot);
    gtk_snapshot_translate (snapshot, &bounds.origin);
    bounds.origin.x = 0;
    draw_cell (self, snapshot, cell, bounds);
    gtk_snapshot_restore (snapshot);
  }
}

static void
add_attribute (PangoAttrList *list, PangoAttribute *attribute, gsize start, gsize end)
{
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_change (list, attribute);
}

/* Marks invisible characters that are spelled out, such as ‹U+202E›, so that nobody takes them for
 * code. */
static void
mark_spelled (PangoAttrList *list, const char *text)
{
  gsize length = 0;

  for (const char *p = text; (p = tdad_visible_text_find (p + length, &length));) {
    add_attribute (list, pango_attr_background_new (0xF6F6, 0xD3D3, 0x2D2D), p - text,
                   p - text + length);
    add_attribute (list, pango_attr_foreground_new (0, 0, 0), p - text, p - text + length);
  }
}

/* The rest of a wrapped line hangs below its start. */
static int
count_wrap_indent (const char *text)
{
  int columns = 0;

  for (; *text == ' ' || *text == '\t'; text++)
    columns += *text == ' ' ? 1 : TAB_COLUMNS;
  return MIN (columns + 2, DEEPEST_WRAP_INDENT);
}

static PangoLayout *
lay_out (const TdadCodeMetrics *metrics, const TdadCodeCell *cell)
{
  const TdadPatchLine *line = cell->line;
  g_autoptr (GString) text
      = g_string_new_len (line->text + cell->range.start, cell->range.end - cell->range.start);
  g_autoptr (PangoAttrList) list
      = cell->colors ? pango_attr_list_copy (cell->colors) : pango_attr_list_new ();
  g_autoptr (PangoTabArray) tabs = pango_tab_array_new_with_positions (
      1, FALSE, PANGO_TAB_LEFT, pango_units_from_double (metrics->char_width * TAB_COLUMNS));
  PangoLayout *layout = pango_layout_new (metrics->context);
  gboolean is_end = cell->range.end == line->length && (text->len > 0 || line->length == 0);
  const char *ending = is_end ? tdad_diff_describe_ending (line, cell->shows_ending) : NULL;

  mark_spelled (list, text->str);
  if (ending) {
    add_attribute (list, pango_attr_foreground_alpha_new (0x9999), text->len, G_MAXUINT);
    add_attribute (list, pango_attr_style_new (PANGO_STYLE_ITALIC), text->len, G_MAXUINT);
    g_string_append_printf (text, "  %s", ending);
  }
  /* `!=` must look like what it is, and a hyphen at a wrap would be taken for code. */
  add_attribute (list, pango_attr_font_features_new ("liga=0,calt=0"), 0, G_MAXUINT);
  add_attribute (list, pango_attr_insert_hyphens_new (FALSE), 0, G_MAXUINT);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_spacing (layout, LEADING * PANGO_SCALE);
  pango_layout_set_indent (
      layout, -pango_units_from_double (metrics->char_width * count_wrap_indent (text->str)));
  pango_layout_set_tabs (layout, tabs);
  pango_layout_set_text (layout, text->str, (int)text->len);
  pango_layout_set_attributes (layout, list);
  return layout;
}

GtkWidget *
tdad_code_row_new (const TdadCodeMetrics *metrics, const TdadCodeCell *cells, guint n_cells)
{
  TdadCodeRow *self = g_object_new (TDAD_TYPE_CODE_ROW, NULL);

  g_assert (n_cells == 1 || n_cells == 2);
  self->metrics = *metrics;
  self->n_cells = n_cells;
  for (guint i = 0; i < n_cells; i++)
    if (cells[i].line)
      self->cells[i] = (Cell){ .line = cells[i].line,
                               .range = cells[i].range,
                               .layout = lay_out (metrics, &cells[i]),
                               .words = cells[i].words ? g_array_ref (cells[i].words) : NULL };
  return GTK_WIDGET (self);
}

void
tdad_code_row_set_state (TdadCodeRow *self, TdadDiffSide side, const TdadCodeState *state)
{
  TdadCodeState *old = &get_cell (self, side)->state;

  if (old->has_cursor == state->has_cursor && old->has_plus == state->has_plus
      && old->is_selected == state->is_selected && old->selection.start == state->selection.start
      && old->selection.end == state->selection.end && old->matches == state->matches
      && old->current_match == state->current_match)
    return;
  g_clear_pointer (&old->matches, g_array_unref);
  *old = *state;
  if (state->matches)
    g_array_ref (state->matches);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static Cell *
pick_cell (TdadCodeRow *self, double x)
{
  return get_cell (self, x >= gtk_widget_get_width (GTK_WIDGET (self)) / 2.0);
}

gboolean
tdad_code_row_is_in_gutter (TdadCodeRow *self, double x)
{
  const Cell *cell = pick_cell (self, x);

  return cell->line
         && x - get_bounds (self, cell).origin.x
                < tdad_code_metrics_get_indent (&self->metrics, is_split (self))
                      - self->metrics.char_width / 2;
}

guint
tdad_code_row_find_offset (TdadCodeRow *self, TdadDiffSide side, double x, double y)
{
  const Cell *cell = get_cell (self, side);
  double indent = tdad_code_metrics_get_indent (&self->metrics, is_split (self));
  int index;
  int trailing;

  if (!cell->layout)
    return 0;
  pango_layout_xy_to_index (cell->layout,
                            pango_units_from_double (x - get_bounds (self, cell).origin.x - indent),
                            pango_units_from_double (y - LEADING / 2.0), &index, &trailing);

  const char *text = pango_layout_get_text (cell->layout);
  guint offset = g_utf8_offset_to_pointer (text + index, trailing) - text;
  return MIN (cell->range.start + offset, cell->range.end);
}

static void
tdad_code_row_finalize (GObject *object)
{
  TdadCodeRow *self = TDAD_CODE_ROW (object);

  for (Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
    g_clear_object (&cell->layout);
    g_clear_pointer (&cell->words, g_array_unref);
    g_clear_pointer (&cell->state.matches, g_array_unref);
  }
  G_OBJECT_CLASS (tdad_code_row_parent_class)->finalize (object);
}

static void
tdad_code_row_class_init (TdadCodeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_code_row_finalize;
  widget_class->get_request_mode = tdad_code_row_get_request_mode;
  widget_class->measure = tdad_code_row_measure;
  widget_class->size_allocate = tdad_code_row_size_allocate;
  widget_class->snapshot = tdad_code_row_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void
tdad_code_row_init (TdadCodeRow *self)
{
  /* If rows took pointer events, a drag would end as soon as its first row scrolled out of view. */
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
}
