#include "ui/diff/tdad-diff-rows.h"
#include "ui/diff/tdad-line-pairs.h"

#define PIECE_BYTES 2000

typedef struct {
  gboolean is_folded;
  guint heading; /* its row */
  int *partners; /* NULL until they are needed */
} FileState;

struct TdadDiffRows {
  const TdadPatch *patch;
  FileState *files;
  GArray *rows;
};

/* One file's turn in a build. */
typedef struct {
  TdadDiffRows *self;
  int index;
  const TdadPatchFile *file;
  gboolean is_split;
  const TdadDiffNote *notes; /* the file's own */
  guint n_notes;
} Builder;

TdadDiffRows *
tdad_diff_rows_new (const TdadPatch *patch)
{
  TdadDiffRows *self = g_new0 (TdadDiffRows, 1);

  self->patch = patch;
  self->files = g_new0 (FileState, patch->files->len);
  self->rows = g_array_new (FALSE, FALSE, sizeof (TdadDiffRow));
  for (guint i = 0; i < patch->files->len; i++)
    self->files[i].is_folded = tdad_patch_get_file (patch, i)->group == TDAD_PATCH_GENERATED;
  return self;
}

void
tdad_diff_rows_free (TdadDiffRows *self)
{
  for (guint i = 0; i < self->patch->files->len; i++)
    g_free (self->files[i].partners);
  g_free (self->files);
  g_array_unref (self->rows);
  g_free (self);
}

int
tdad_diff_rows_get_partner (TdadDiffRows *self, guint file, int line)
{
  if (!self->files[file].partners)
    self->files[file].partners = tdad_line_pairs_new (tdad_patch_get_file (self->patch, file));
  return self->files[file].partners[line];
}

static void
add_row (Builder *builder, TdadDiffRow row)
{
  row.file = builder->index;
  g_array_append_val (builder->self->rows, row);
}

static void
add_notes (Builder *builder, int line)
{
  guint low = 0;

  for (guint high = builder->n_notes; low < high;) {
    guint middle = low + (high - low) / 2;

    if (builder->notes[middle].line < line)
      low = middle + 1;
    else
      high = middle;
  }
  for (; low < builder->n_notes && builder->notes[low].line == line; low++) {
    gboolean is_split = builder->is_split && line >= 0;
    gboolean is_old
        = is_split && tdad_patch_file_get_line (builder->file, line)->kind == TDAD_LINE_REMOVED;

    add_row (builder,
             (TdadDiffRow){ .kind = builder->notes[low].kind,
                            .lines = { is_split && !is_old ? -1 : line, is_old ? -1 : line },
                            .is_split = is_split,
                            .data = builder->notes[low].data });
  }
}

static guint
get_length (const TdadPatchFile *file, int line)
{
  return line < 0 ? 0 : tdad_patch_file_get_line (file, line)->length;
}

static void
add_code (Builder *builder, int left, int right)
{
  guint length = MAX (get_length (builder->file, left), get_length (builder->file, right));

  for (guint piece = 0; piece == 0 || piece * PIECE_BYTES < length; piece++)
    add_row (builder, (TdadDiffRow){ .kind = TDAD_ROW_CODE,
                                     .lines = { left, right },
                                     .piece = piece,
                                     .is_split = builder->is_split });
  if (left >= 0 && left != right)
    add_notes (builder, left);
  if (right >= 0)
    add_notes (builder, right);
}

static int
skip_lines (const TdadPatchFile *file, int line, TdadLineKind kind)
{
  while (line < (int)file->lines->len && tdad_patch_file_get_line (file, line)->kind == kind)
    line++;
  return line;
}

/* Partners share a row, and the lines between them fill rows in order. Returns the run's end. */
static int
add_split_run (Builder *builder, int first)
{
  int first_added = skip_lines (builder->file, first, TDAD_LINE_REMOVED);
  int end = skip_lines (builder->file, first_added, TDAD_LINE_ADDED);

  for (int left = first, right = first_added; left < first_added || right < end;) {
    gboolean is_left_single
        = left < first_added
          && tdad_diff_rows_get_partner (builder->self, builder->index, left) < 0;
    gboolean is_right_single
        = right < end && tdad_diff_rows_get_partner (builder->self, builder->index, right) < 0;
    gboolean is_pair = !is_left_single && !is_right_single;

    add_code (builder, is_pair || is_left_single ? left++ : -1,
              is_pair || is_right_single ? right++ : -1);
  }
  return end;
}

static void
add_lines (Builder *builder)
{
  const TdadPatchFile *file = builder->file;

  if (file->lines->len == 0)
    add_row (builder, (TdadDiffRow){ .kind = TDAD_ROW_NO_LINES, .lines = { -1, -1 } });
  for (int i = 0; i < (int)file->lines->len;) {
    TdadLineKind kind = tdad_patch_file_get_line (file, i)->kind;

    if (builder->is_split && (kind == TDAD_LINE_REMOVED || kind == TDAD_LINE_ADDED)) {
      i = add_split_run (builder, i);
      continue;
    }
    if (kind != TDAD_LINE_HUNK)
      add_code (builder, i, i);
    /* A new or deleted file has a single hunk, which needs no heading. */
    else if (i > 0 || !(file->is_new || file->is_deleted))
      add_row (
          builder,
          (TdadDiffRow){ .kind = TDAD_ROW_HUNK, .lines = { i, i }, .is_split = builder->is_split });
    i++;
  }
}

static void
add_file (Builder *builder)
{
  FileState *state = &builder->self->files[builder->index];

  state->heading = builder->self->rows->len;
  add_row (builder, (TdadDiffRow){ .kind = TDAD_ROW_HEADING, .lines = { -1, -1 } });
  if (!state->is_folded) {
    add_notes (builder, -1);
    add_lines (builder);
  }
}

static int
compare_notes (gconstpointer first, gconstpointer second)
{
  const TdadDiffNote *a = first;
  const TdadDiffNote *b = second;

  if (a->file != b->file)
    return a->file - b->file;
  return a->line != b->line ? a->line - b->line : (int)a->kind - (int)b->kind;
}

void
tdad_diff_rows_build (TdadDiffRows *self, gboolean is_split, GArray *notes)
{
  guint next = 0;

  g_array_sort (notes, compare_notes);
  g_array_set_size (self->rows, 0);
  for (int i = -1; i < (int)self->patch->files->len; i++) {
    Builder builder = { .self = self, .index = i };

    for (; next < notes->len && g_array_index (notes, TdadDiffNote, next).file == i; next++)
      if (builder.n_notes++ == 0)
        builder.notes = &g_array_index (notes, TdadDiffNote, next);
    if (i < 0) {
      add_notes (&builder, -1);
      continue;
    }
    builder.file = tdad_patch_get_file (self->patch, i);
    builder.is_split = is_split && !builder.file->is_new && !builder.file->is_deleted;
    add_file (&builder);
  }
}

void
tdad_diff_rows_set_folded (TdadDiffRows *self, guint file, gboolean is_folded)
{
  self->files[file].is_folded = is_folded;
}

gboolean
tdad_diff_rows_is_folded (TdadDiffRows *self, guint file)
{
  return self->files[file].is_folded;
}

guint
tdad_diff_rows_count (TdadDiffRows *self)
{
  return self->rows->len;
}

const TdadDiffRow *
tdad_diff_rows_get (TdadDiffRows *self, guint index)
{
  g_assert (index < self->rows->len);
  return &g_array_index (self->rows, TdadDiffRow, index);
}

guint
tdad_diff_rows_find (TdadDiffRows *self, guint file, int line, guint offset)
{
  guint heading = self->files[file].heading;

  for (guint i = heading + 1; line >= 0 && i < self->rows->len; i++) {
    const TdadDiffRow *row = tdad_diff_rows_get (self, i);

    if (row->kind == TDAD_ROW_HEADING)
      break;
    if ((row->kind == TDAD_ROW_CODE || row->kind == TDAD_ROW_HUNK)
        && (row->lines[TDAD_DIFF_OLD] == line || row->lines[TDAD_DIFF_NEW] == line)
        && row->piece == offset / PIECE_BYTES)
      return i;
  }
  return heading;
}

int
tdad_diff_rows_find_note (TdadDiffRows *self, gconstpointer data)
{
  for (guint i = 0; data && i < self->rows->len; i++)
    if (tdad_diff_rows_get (self, i)->data == data)
      return (int)i;
  return -1;
}

static gboolean
is_changed (TdadDiffRows *self, const TdadDiffRow *row)
{
  int line = MAX (row->lines[TDAD_DIFF_OLD], row->lines[TDAD_DIFF_NEW]);
  TdadLineKind kind
      = line < 0
            ? TDAD_LINE_CONTEXT
            : tdad_patch_file_get_line (tdad_patch_get_file (self->patch, row->file), line)->kind;

  return kind == TDAD_LINE_ADDED || kind == TDAD_LINE_REMOVED || row->kind == TDAD_ROW_NO_LINES;
}

int
tdad_diff_rows_find_change (TdadDiffRows *self, guint from, int step)
{
  for (int i = (int)from + step; i > 0 && i < (int)self->rows->len; i += step)
    if (is_changed (self, tdad_diff_rows_get (self, i))
        && !is_changed (self, tdad_diff_rows_get (self, i - 1)))
      return i;
  return -1;
}

/* Where a piece begins: never within a character. */
static guint
find_cut (const TdadPatchLine *line, guint piece)
{
  guint cut = MIN (piece * PIECE_BYTES, line->length);

  while (((guchar)line->text[cut] & 0xC0) == 0x80)
    cut++;
  return cut;
}

const TdadPatchLine *
tdad_diff_rows_get_text (TdadDiffRows *self, guint index, TdadDiffSide side, TdadTextRange *range)
{
  const TdadDiffRow *row = tdad_diff_rows_get (self, index);

  if (row->kind != TDAD_ROW_CODE || row->lines[side] < 0)
    return NULL;

  const TdadPatchLine *line
      = tdad_patch_file_get_line (tdad_patch_get_file (self->patch, row->file), row->lines[side]);
  *range = (TdadTextRange){ find_cut (line, row->piece), find_cut (line, row->piece + 1) };
  return line;
}

char *
tdad_diff_rows_dup_text (TdadDiffRows *self, TdadDiffSide side, TdadDiffPlace from,
                         TdadDiffPlace to)
{
  GString *text = g_string_new (NULL);
  gboolean has_line = FALSE;

  for (guint i = from.row; i <= to.row; i++) {
    TdadTextRange range;
    const TdadPatchLine *line = tdad_diff_rows_get_text (self, i, side, &range);

    if (!line)
      continue;
    if (has_line && tdad_diff_rows_get (self, i)->piece == 0)
      g_string_append_c (text, '\n');
    has_line = TRUE;

    guint start = i == from.row ? MAX (range.start, from.offset) : range.start;
    guint end = i == to.row ? MIN (range.end, to.offset) : range.end;
    if (start < end)
      g_string_append_len (text, line->text + start, end - start);
  }
  return g_string_free (text, FALSE);
}
