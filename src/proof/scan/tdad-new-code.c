#include "proof/scan/tdad-new-code.h"

#include "proof/scan/tdad-scan-patterns.h"

typedef struct {
  gsize start;
  gboolean is_new;
} Line;

struct TdadNewCode {
  char *text;
  GArray *lines; /* Line */
};

/* Lines keep their numbers. */
static char *
blank_comments (const char *path, const char *text)
{
  gboolean has_hashes
      = g_regex_match (tdad_scan_patterns_get ("files", "hash-comments"), path, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  char *code = g_strdup (text);
  int start = 0;
  int end = 0;

  g_regex_match (tdad_scan_patterns_get ("comments", has_hashes ? "hashes" : "slashes"), text, 0,
                 &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    for (g_match_info_fetch_pos (match, 0, &start, &end); start < end; start++)
      code[start] = code[start] == '\n' ? '\n' : ' ';
  return code;
}

/* Moves @rest past the line, or to NULL after the last. */
static char *
take_line (const char **rest)
{
  gsize length = strcspn (*rest, "\n");
  char *line = g_strndup (*rest, length);

  *rest = (*rest)[length] != '\0' ? *rest + length + 1 : NULL;
  return g_strstrip (line);
}

static guint
count (TdadOldLines *old, const char *line)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (old, line));
}

TdadOldLines *
tdad_old_lines_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
tdad_old_lines_add (TdadOldLines *self, const char *path, const char *text)
{
  g_autofree char *code = blank_comments (path, text);

  for (const char *rest = code; rest != NULL;) {
    char *line = take_line (&rest);

    g_hash_table_insert (self, line, GUINT_TO_POINTER (count (self, line) + 1));
  }
}

TdadNewCode *
tdad_new_code_new (const char *path, const char *text, TdadOldLines *old)
{
  TdadNewCode *self = g_new0 (TdadNewCode, 1);

  self->text = blank_comments (path, text);
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  for (const char *rest = self->text; rest != NULL;) {
    Line line = { .start = rest - self->text };
    char *content = take_line (&rest);
    guint copies = count (old, content);

    line.is_new = copies == 0 && content[0] != '\0';
    g_array_append_val (self->lines, line);
    g_hash_table_insert (old, content, GUINT_TO_POINTER (copies > 0 ? copies - 1 : 0));
  }
  return self;
}

void
tdad_new_code_free (TdadNewCode *self)
{
  g_free (self->text);
  g_array_unref (self->lines);
  g_free (self);
}

static guint
find_line (const TdadNewCode *self, gsize offset)
{
  guint low = 0;

  for (guint high = self->lines->len; high - low > 1;) {
    guint middle = (low + high) / 2;

    *(g_array_index (self->lines, Line, middle).start <= offset ? &low : &high) = middle;
  }
  return low;
}

guint
tdad_new_code_search (const TdadNewCode *self, const GRegex *pattern, GMatchInfo **match)
{
  gboolean is_found = *match != NULL ? g_match_info_next (*match, NULL)
                                     : g_regex_match (pattern, self->text, 0, match);

  for (int start = 0, end = 0; is_found; is_found = g_match_info_next (*match, NULL)) {
    g_match_info_fetch_pos (*match, 0, &start, &end);

    guint first = find_line (self, start);
    for (guint i = first, last = find_line (self, MAX (start, end - 1)); i <= last; i++)
      if (g_array_index (self->lines, Line, i).is_new)
        return first + 1;
  }
  return 0;
}
