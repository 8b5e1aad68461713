#include "ui/diff/tdad-diff-lines.h"
#include "ui/diff/tdad-comment-card.h"
#include "ui/diff/tdad-diff-search.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/diff/tdad-note-row.h"
#include "ui/diff/tdad-row-maker.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

/* For the two sides together, with their numbers. */
#define LEAST_COLUMNS_TO_SPLIT 110
/* With less room than this, the list of files is hidden. */
#define NATURAL_WIDTH 620

struct _TdadDiffLines {
  AdwBin parent_instance;
  TdadRowScroller *scroller;
  TdadPatch *patch;
  TdadDiffNotes *notes;
  TdadNoteCount *counts;
  TdadRowMaker maker;
  guint font_serial; /* that of the metrics, or 0 if they must be measured */

  gboolean wants_split;
  gboolean has_room;
  int width;
  gboolean has_focus;
  TdadDiffSelection selection;
  GArray *matches;
  guint current_match;
  int hovered_row;
  TdadDiffSide hovered_side;

  GtkWidget *editor;
  gconstpointer edited; /* the draft that it was made for */
  guint announcement;
};

static guint moved_signal;

G_DEFINE_FINAL_TYPE (TdadDiffLines, tdad_diff_lines, ADW_TYPE_BIN)

static const TdadDiffRow *
get_row (TdadDiffLines *self, guint index)
{
  return tdad_diff_rows_get (self->maker.rows, index);
}

static guint
count_rows (TdadDiffLines *self)
{
  return tdad_diff_rows_count (self->maker.rows);
}

static void
announce (gpointer data)
{
  TDAD_DIFF_LINES (data)->announcement = 0;
  g_signal_emit (data, moved_signal, 0);
}

/* Not at once, since this may be a layout, during which other widgets must not change. */
static void
announce_soon (TdadDiffLines *self)
{
  if (!self->announcement && self->scroller)
    self->announcement = g_idle_add_once (announce, self);
}

static void
list_matches (TdadDiffLines *self, const TdadDiffRow *row, TdadDiffSide side, TdadCodeState *state)
{
  for (guint i = tdad_diff_search_find_from (self->matches, row->file, row->lines[side]);
       i < self->matches->len; i++) {
    const TdadDiffMatch *match = &g_array_index (self->matches, TdadDiffMatch, i);

    if ((int)match->file != row->file || match->line != row->lines[side])
      break;
    if (!state->matches)
      state->matches = g_array_new (FALSE, FALSE, sizeof (TdadTextRange));
    if (i == self->current_match)
      state->current_match = (int)state->matches->len;
    g_array_append_val (state->matches, match->range);
  }
}

static void
decorate_side (TdadDiffLines *self, guint index, TdadCodeRow *widget, TdadDiffSide side,
               gboolean has_cursor)
{
  const TdadDiffRow *row = get_row (self, index);
  gboolean is_on_side
      = !row->is_split || side == tdad_diff_selection_get_side (&self->selection, self->maker.rows);
  TdadCodeState state = {
    .has_cursor = has_cursor && is_on_side,
    .has_plus = self->maker.can_comment && (int)index == self->hovered_row
                && (!row->is_split || side == self->hovered_side),
    .current_match = -1,
  };
  TdadDiffPlace from;
  TdadDiffPlace to;

  if (tdad_diff_selection_get_bounds (&self->selection, &from, &to) && is_on_side
      && index >= from.row && index <= to.row) {
    state.is_selected = TRUE;
    state.selection.start = index == from.row ? from.offset : 0;
    state.selection.end = index == to.row ? to.offset : G_MAXUINT;
  }
  if (self->matches)
    list_matches (self, row, side, &state);
  tdad_code_row_set_state (widget, side, &state);
  g_clear_pointer (&state.matches, g_array_unref);
}

static void
decorate (gpointer owner, guint index, GtkWidget *widget)
{
  TdadDiffLines *self = owner;
  gboolean has_cursor = index == self->selection.cursor.row && self->has_focus;

  if (!TDAD_IS_CODE_ROW (widget))
    tdad_look_set_class (widget, "cursor", has_cursor);
  else
    for (guint side = !get_row (self, index)->is_split; side < 2; side++)
      decorate_side (self, index, TDAD_CODE_ROW (widget), side, has_cursor);
}

static void
decorate_all (TdadDiffLines *self)
{
  if (self->scroller)
    tdad_row_scroller_foreach (self->scroller, decorate);
}

/* The focus stays on the list, so its description tells a screen reader where the cursor is. */
static void
describe_cursor (TdadDiffLines *self)
{
  g_autofree char *words
      = count_rows (self) > 0
            ? tdad_diff_describe_row (self->patch, self->maker.rows, self->selection.cursor.row)
            : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scroller),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
}

/* What a row shows, by which it is found again after a build. */
typedef struct {
  TdadDiffRow row;
  guint offset;
} Bookmark;

static Bookmark
mark_row (TdadDiffLines *self, guint index)
{
  Bookmark mark = { .row.file = -1 };
  TdadTextRange range;

  if (index >= count_rows (self))
    return mark;
  mark.row = *get_row (self, index);
  if (tdad_diff_rows_get_text (self->maker.rows, index, TDAD_DIFF_NEW, &range))
    mark.offset = range.start;
  return mark;
}

static guint
find_row (TdadDiffLines *self, Bookmark mark, TdadDiffSide side)
{
  int note = tdad_diff_rows_find_note (self->maker.rows, mark.row.data);

  if (note >= 0 || mark.row.file < 0)
    return MAX (note, 0);
  return tdad_diff_rows_find (self->maker.rows, mark.row.file,
                              mark.row.lines[mark.row.lines[side] < 0 ? !side : side], mark.offset);
}

static void
place_editor (TdadDiffLines *self)
{
  const TdadLineComment *draft = tdad_diff_notes_get_draft (self->notes);
  int row = tdad_diff_rows_find_note (self->maker.rows, draft);

  if (draft != self->edited) {
    if (self->editor && gtk_widget_get_focus_child (GTK_WIDGET (self->scroller)))
      gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
    self->editor = draft ? tdad_note_row_new (tdad_comment_card_new_editor (draft)) : NULL;
    self->edited = draft;
  }
  tdad_row_scroller_pin (self->scroller, self->editor, row);
  if (row < 0)
    return;

  g_autofree char *words = tdad_diff_describe_row (self->patch, self->maker.rows, row);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  words, -1);
  tdad_note_row_place (TDAD_NOTE_ROW (self->editor), get_row (self, row), &self->maker.metrics);
}

static void
build (TdadDiffLines *self, Bookmark top, int top_y, Bookmark cursor)
{
  g_autoptr (GArray) notes = tdad_diff_notes_place (self->notes, self->patch);
  TdadDiffSide side = self->selection.side;

  g_free (self->counts);
  self->maker.counts = self->counts = tdad_diff_notes_count (self->notes, self->patch);
  tdad_diff_rows_build (self->maker.rows, self->wants_split && self->has_room, notes);
  self->selection = tdad_diff_selection_at (find_row (self, cursor, side), side);
  self->hovered_row = -1;

  guint top_row = find_row (self, top, TDAD_DIFF_NEW);
  gboolean is_same_top
      = top_row < count_rows (self) && get_row (self, top_row)->kind == top.row.kind;
  tdad_row_scroller_reset (self->scroller, count_rows (self), top_row, is_same_top ? top_y : 0);
  place_editor (self);
  describe_cursor (self);
  announce_soon (self);
}

void
tdad_diff_lines_refresh (TdadDiffLines *self)
{
  int y;
  TdadReveal how;
  gboolean is_revealing = tdad_row_scroller_is_revealing (self->scroller, &how);
  Bookmark top = mark_row (self, tdad_row_scroller_get_top (self->scroller, &y));

  build (self, top, y, mark_row (self, self->selection.cursor.row));
  if (is_revealing)
    tdad_row_scroller_reveal (self->scroller, self->selection.cursor.row, how);
}

void
tdad_diff_lines_set_patch (TdadDiffLines *self, TdadPatch *patch, gboolean has_same_lines)
{
  g_autoptr (TdadPatch) old_patch = self->patch;
  g_autoptr (TdadDiffRows) old_rows = self->maker.rows;
  Bookmark top = { .row.file = -1 };
  Bookmark cursor = top;
  int y = 0;

  if (has_same_lines) {
    top = mark_row (self, tdad_row_scroller_get_top (self->scroller, &y));
    cursor = mark_row (self, self->selection.cursor.row);
  }
  self->maker.patch = self->patch = patch;
  self->maker.rows = tdad_diff_rows_new (patch);
  for (guint i = 0; has_same_lines && i < patch->files->len; i++)
    tdad_diff_rows_set_folded (self->maker.rows, i, tdad_diff_rows_is_folded (old_rows, i));
  tdad_code_colors_forget (self->maker.colors);
  g_clear_pointer (&self->matches, g_array_unref);
  self->font_serial = 0;
  build (self, top, y, cursor);
}

static void
measure_font (TdadDiffLines *self)
{
  guint highest = 0;

  for (guint i = 0; i < self->patch->files->len; i++)
    highest = MAX (highest, tdad_patch_get_file (self->patch, i)->highest_number);
  self->maker.metrics = tdad_code_metrics_measure (GTK_WIDGET (self), highest);
}

static void
resize (gpointer owner, int width)
{
  TdadDiffLines *self = owner;
  guint serial = pango_context_get_serial (gtk_widget_get_pango_context (owner));
  gboolean is_outdated = serial != self->font_serial;

  self->font_serial = serial;
  if (is_outdated)
    measure_font (self);

  gboolean has_room = width >= tdad_diff_lines_get_split_width (self);
  is_outdated |= self->wants_split && has_room != self->has_room;
  self->has_room = has_room;
  if (width != self->width)
    announce_soon (self);
  self->width = width;
  if (is_outdated)
    tdad_diff_lines_refresh (self);
}

static int
estimate_height (gpointer owner, guint row, int width)
{
  return tdad_row_maker_estimate_height (&TDAD_DIFF_LINES (owner)->maker, row, width);
}

static GtkWidget *
create (gpointer owner, guint row)
{
  GtkWidget *widget = tdad_row_maker_make (&TDAD_DIFF_LINES (owner)->maker, row);

  decorate (owner, row, widget);
  return widget;
}

static int
find_heading (gpointer owner, guint row)
{
  TdadDiffLines *self = owner;
  int file = get_row (self, row)->file;

  return file < 0 ? -1 : (int)tdad_diff_rows_find (self->maker.rows, file, -1, 0);
}

const TdadPatch *
tdad_diff_lines_get_patch (TdadDiffLines *self)
{
  return self->patch;
}

TdadDiffRows *
tdad_diff_lines_get_rows (TdadDiffLines *self)
{
  return self->maker.rows;
}

TdadDiffNotes *
tdad_diff_lines_get_notes (TdadDiffLines *self)
{
  return self->notes;
}

TdadRowScroller *
tdad_diff_lines_get_scroller (TdadDiffLines *self)
{
  return self->scroller;
}

GtkWidget *
tdad_diff_lines_get_editor (TdadDiffLines *self)
{
  return self->editor ? gtk_widget_get_first_child (self->editor) : NULL;
}

void
tdad_diff_lines_set_can_comment (TdadDiffLines *self, gboolean can_comment)
{
  if (can_comment == self->maker.can_comment)
    return;
  self->maker.can_comment = can_comment;
  tdad_diff_lines_refresh (self);
}

gboolean
tdad_diff_lines_get_can_comment (TdadDiffLines *self)
{
  return self->maker.can_comment;
}

void
tdad_diff_lines_set_split (TdadDiffLines *self, gboolean is_split)
{
  self->wants_split = is_split;
  tdad_diff_lines_refresh (self);
}

int
tdad_diff_lines_get_split_width (TdadDiffLines *self)
{
  return (int)(self->maker.metrics.char_width * LEAST_COLUMNS_TO_SPLIT);
}

TdadDiffSelection
tdad_diff_lines_get_selection (TdadDiffLines *self)
{
  return self->selection;
}

void
tdad_diff_lines_select (TdadDiffLines *self, TdadDiffSelection selection)
{
  self->selection = selection;
  decorate_all (self);
  describe_cursor (self);
  announce_soon (self);
}

void
tdad_diff_lines_go_to_row (TdadDiffLines *self, guint row, TdadReveal how)
{
  tdad_diff_lines_select (self, tdad_diff_selection_at (row, self->selection.side));
  tdad_row_scroller_reveal (self->scroller, row, how);
}

void
tdad_diff_lines_go_to (TdadDiffLines *self, guint file, int line, guint offset)
{
  if (tdad_diff_rows_is_folded (self->maker.rows, file)) {
    tdad_diff_rows_set_folded (self->maker.rows, file, FALSE);
    tdad_diff_lines_refresh (self);
  }

  guint row = tdad_diff_rows_find (self->maker.rows, file, line, offset);
  self->selection.side
      = get_row (self, row)->lines[TDAD_DIFF_NEW] == line ? TDAD_DIFF_NEW : TDAD_DIFF_OLD;
  tdad_diff_lines_go_to_row (self, row, line < 0 ? TDAD_REVEAL_TOP : TDAD_REVEAL_CONTEXT);
}

int
tdad_diff_lines_get_current_row (TdadDiffLines *self)
{
  if (count_rows (self) == 0)
    return -1;
  return (int)(tdad_row_scroller_shows (self->scroller, self->selection.cursor.row)
                   ? self->selection.cursor.row
                   : tdad_row_scroller_get_top (self->scroller, NULL));
}

void
tdad_diff_lines_set_matches (TdadDiffLines *self, GArray *matches, guint current)
{
  g_autoptr (GArray) old = self->matches;

  self->matches = matches ? g_array_ref (matches) : NULL;
  self->current_match = current;
  decorate_all (self);
}

void
tdad_diff_lines_hover (TdadDiffLines *self, int row, TdadDiffSide side)
{
  if (row == self->hovered_row && side == self->hovered_side)
    return;
  self->hovered_row = row;
  self->hovered_side = side;
  decorate_all (self);
}

static void
on_scrolled (TdadDiffLines *self)
{
  tdad_diff_lines_hover (self, -1, TDAD_DIFF_NEW);
  announce_soon (self);
}

static void
on_focus (TdadDiffLines *self, GParamSpec *spec, GtkEventControllerFocus *focus)
{
  self->has_focus = gtk_event_controller_focus_is_focus (focus);
  decorate_all (self);
}

static void
recolor (TdadDiffLines *self)
{
  tdad_code_colors_forget (self->maker.colors);
  if (self->scroller)
    tdad_diff_lines_refresh (self);
}

static gboolean
tdad_diff_lines_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_DIFF_LINES (widget)->scroller));
}

static void
tdad_diff_lines_dispose (GObject *object)
{
  TdadDiffLines *self = TDAD_DIFF_LINES (object);

  self->scroller = NULL;
  self->editor = NULL;
  g_clear_handle_id (&self->announcement, g_source_remove);
  G_OBJECT_CLASS (tdad_diff_lines_parent_class)->dispose (object);
}

static void
tdad_diff_lines_finalize (GObject *object)
{
  TdadDiffLines *self = TDAD_DIFF_LINES (object);

  g_clear_pointer (&self->matches, g_array_unref);
  tdad_code_colors_free (self->maker.colors);
  tdad_diff_rows_free (self->maker.rows);
  tdad_diff_notes_free (self->notes);
  tdad_patch_free (self->patch);
  g_free (self->counts);
  G_OBJECT_CLASS (tdad_diff_lines_parent_class)->finalize (object);
}

static void
tdad_diff_lines_class_init (TdadDiffLinesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tdad_diff_lines_dispose;
  G_OBJECT_CLASS (klass)->finalize = tdad_diff_lines_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = tdad_diff_lines_grab_focus;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tdad-diff-lines");
  moved_signal = g_signal_new ("moved", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void
tdad_diff_lines_init (TdadDiffLines *self)
{
  static const TdadRowSource source
      = { resize, estimate_height, create, find_heading, NATURAL_WIDTH };
  GtkScrolledWindow *window = GTK_SCROLLED_WINDOW (gtk_scrolled_window_new ());
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->scroller = g_object_new (TDAD_TYPE_ROW_SCROLLER, NULL);
  self->notes = tdad_diff_notes_new ();
  self->maker.colors = tdad_code_colors_new ();
  self->selection.side = TDAD_DIFF_NEW;
  tdad_row_scroller_set_source (self->scroller, &source, self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scroller), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Diff"), -1);
  /* Code reads from left to right in every language. */
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  gtk_scrolled_window_set_policy (window, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC);
  gtk_scrolled_window_set_propagate_natural_width (window, TRUE);
  gtk_scrolled_window_set_child (window, GTK_WIDGET (self->scroller));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (window));
  tdad_diff_lines_set_patch (self, tdad_patch_parse (""), FALSE);

  g_signal_connect_object (focus, "notify::is-focus", G_CALLBACK (on_focus), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self->scroller), focus);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (window), "value-changed",
                           G_CALLBACK (on_scrolled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (recolor),
                           self, G_CONNECT_SWAPPED);
}
