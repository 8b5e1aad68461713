#include "proof/mutation/tdad-line-marks.h"

#include <string.h>

#define BOM "\xef\xbb\xbf"
#define BLANK 2166136261U /* where FNV-1a starts */
#define FNV_PRIME 16777619U
#define N_FIELDS 7

struct TdadLineIndex {
  GArray *hashes;    /* by line; line 0 is blank */
  GHashTable *alike; /* hash → GArray of its lines */
};

static void
add_line (TdadLineIndex *self, guint hash)
{
  GArray *lines = g_hash_table_lookup (self->alike, GUINT_TO_POINTER (hash));

  if (lines == NULL) {
    lines = g_array_new (FALSE, FALSE, sizeof (guint));
    g_hash_table_insert (self->alike, GUINT_TO_POINTER (hash), lines);
  }
  g_array_append_val (lines, self->hashes->len);
  g_array_append_val (self->hashes, hash);
}

TdadLineIndex *
tdad_line_index_new (GBytes *content)
{
  TdadLineIndex *self = g_new0 (TdadLineIndex, 1);
  gsize size;
  const char *text = g_bytes_get_data (content, &size);
  gboolean has_bom = size >= strlen (BOM) && memcmp (text, BOM, strlen (BOM)) == 0;
  guint hash = BLANK;

  self->hashes = g_array_new (FALSE, FALSE, sizeof (guint));
  self->alike = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  add_line (self, BLANK);
  for (gsize i = has_bom ? strlen (BOM) : 0; i <= size; i++) {
    if (i == size || text[i] == '\n') {
      add_line (self, hash);
      hash = BLANK;
    } else if (!g_ascii_isspace (text[i])) {
      hash = (hash ^ (guchar)text[i]) * FNV_PRIME;
    }
  }
  return self;
}

void
tdad_line_index_free (TdadLineIndex *self)
{
  g_array_unref (self->hashes);
  g_hash_table_unref (self->alike);
  g_free (self);
}

static guint
find_neighbour (const TdadLineIndex *self, guint line, int step)
{
  for (line += step; line > 0 && line < self->hashes->len; line += step)
    if (g_array_index (self->hashes, guint, line) != BLANK)
      return g_array_index (self->hashes, guint, line);
  return BLANK;
}

TdadLineMark
tdad_line_index_mark (const TdadLineIndex *self, guint line)
{
  g_assert (line > 0 && line < self->hashes->len);

  guint hash = g_array_index (self->hashes, guint, line);
  const GArray *alike = g_hash_table_lookup (self->alike, GUINT_TO_POINTER (hash));
  return (TdadLineMark){ line, hash, find_neighbour (self, line, -1),
                         find_neighbour (self, line, 1), .n_alike = alike->len };
}

guint
tdad_line_index_find (const TdadLineIndex *self, const TdadLineMark *mark, int shift)
{
  const GArray *alike = g_hash_table_lookup (self->alike, GUINT_TO_POINTER (mark->hash));
  int expected = (int)mark->line + shift;
  int best = 0;
  int most_neighbours = -1;

  for (guint i = 0; alike != NULL && i < alike->len; i++) {
    int line = (int)g_array_index (alike, guint, i);
    int neighbours = (find_neighbour (self, line, -1) == mark->hash_above)
                     + (find_neighbour (self, line, 1) == mark->hash_below);

    if (neighbours > most_neighbours
        || (neighbours == most_neighbours && ABS (line - expected) < ABS (best - expected))) {
      best = line;
      most_neighbours = neighbours;
    }
  }
  /* Where one of several equal lines has gone, only both neighbours show that it was another. */
  return alike != NULL && (alike->len >= mark->n_alike || most_neighbours == 2) ? best : 0;
}

char *
tdad_line_marks_format (const GArray *marks)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < marks->len; i++) {
    const TdadLineMark *mark = &g_array_index (marks, TdadLineMark, i);

    g_string_append_printf (text, "%s%x %x %x %x %x %x %x", i > 0 ? "," : "", mark->line,
                            mark->hash, mark->hash_above, mark->hash_below, mark->n_alike,
                            mark->n_caught, mark->n_untried);
  }
  return g_string_free (text, FALSE);
}

void
tdad_line_marks_parse (GArray *marks, const char *text)
{
  g_auto (GStrv) entries = g_strsplit (text != NULL ? text : "", ",", -1);

  for (char **entry = entries; *entry != NULL; entry++) {
    guint field[N_FIELDS];
    char *rest = *entry;

    for (guint i = 0; i < N_FIELDS; i++)
      field[i] = (guint)g_ascii_strtoull (rest, &rest, 16);

    TdadLineMark mark = { field[0], field[1], field[2], field[3], field[4], field[5], field[6] };
    g_array_append_val (marks, mark);
  }
}
