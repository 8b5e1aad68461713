#include "runner/evidence/tdad-lines.h"

/* Keeps `last + 1` and sums of lengths from overflowing. */
#define MAX_LINE 100000000u
#define RANGE(lines, i) (g_array_index (lines, TdadLineRange, i))

GArray *
tdad_lines_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (TdadLineRange));
}

void
tdad_lines_add (GArray *lines, guint first, guint last)
{
  TdadLineRange range = { first, last };
  guint at = lines->len;

  if (first == 0 || first > last || last > MAX_LINE)
    return;
  /* From the end, since lines mostly come in order. */
  while (at > 0 && RANGE (lines, at - 1).first > last + 1)
    at--;
  while (at > 0 && RANGE (lines, at - 1).last + 1 >= first) {
    at--;
    range.first = MIN (range.first, RANGE (lines, at).first);
    range.last = MAX (range.last, RANGE (lines, at).last);
    g_array_remove_index (lines, at);
  }
  g_array_insert_val (lines, at, range);
}

void
tdad_lines_add_all (GArray *lines, const GArray *more)
{
  for (guint i = 0; i < more->len; i++)
    tdad_lines_add (lines, RANGE (more, i).first, RANGE (more, i).last);
}

GArray *
tdad_lines_subtract (const GArray *lines, const GArray *taken)
{
  GArray *rest = tdad_lines_new ();
  guint count = taken != NULL ? taken->len : 0;
  guint next = 0;

  for (guint i = 0; i < lines->len; i++) {
    TdadLineRange range = RANGE (lines, i);

    while (next < count && RANGE (taken, next).last < range.first)
      next++;
    for (guint j = next; j < count && RANGE (taken, j).first <= range.last; j++) {
      tdad_lines_add (rest, range.first, RANGE (taken, j).first - 1);
      range.first = RANGE (taken, j).last + 1;
    }
    tdad_lines_add (rest, range.first, range.last);
  }
  return rest;
}

guint
tdad_lines_count (const GArray *lines)
{
  guint count = 0;

  for (guint i = 0; i < lines->len; i++)
    count += RANGE (lines, i).last - RANGE (lines, i).first + 1;
  return count;
}

char *
tdad_lines_format (const GArray *lines, guint max_ranges)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (lines->len, max_ranges); i++) {
    g_string_append_printf (text, "%s%u", i > 0 ? ", " : "", RANGE (lines, i).first);
    if (RANGE (lines, i).last > RANGE (lines, i).first)
      g_string_append_printf (text, "-%u", RANGE (lines, i).last);
  }
  if (lines->len > max_ranges)
    g_string_append (text, ", …");
  return g_string_free (text, FALSE);
}

void
tdad_lines_parse (GArray *lines, const char *text)
{
  while (text != NULL && g_ascii_isdigit (*text)) {
    char *end = NULL;
    guint64 first = g_ascii_strtoull (text, &end, 10);
    guint64 last = *end == '-' ? g_ascii_strtoull (end + 1, &end, 10) : first;

    if (first <= last && last <= MAX_LINE)
      tdad_lines_add (lines, first, last);
    text = end + strspn (end, ", ");
  }
}
