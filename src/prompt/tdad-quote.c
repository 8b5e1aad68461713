#include "prompt/tdad-quote.h"

#include "base/tdad-text.h"

#include <string.h>

/* Enough for the mark and the usual fences. */
#define MIN_LIMIT 96
#define MARK_BYTES 40
#define MIN_REPEATS 3
#define MAX_PERIOD 24 /* lines: an error with its stack */

static gboolean
is_inside_character (const char *at)
{
  return (*at & 0xc0) == 0x80;
}

char *
tdad_clip (const char *text, gsize limit, TdadKeep keep)
{
  gsize length = strlen (text);
  gsize room = MAX (limit, MIN_LIMIT) - MARK_BYTES;
  gsize head = keep == TDAD_KEEP_START ? room : keep == TDAD_KEEP_END ? 0 : room * 3 / 4;
  const char *tail;

  if (length <= room + MARK_BYTES)
    return g_strdup (text);
  tail = text + length - (room - head);
  while (head > 0 && is_inside_character (text + head))
    head--;
  while (is_inside_character (tail))
    tail++;
  return g_strdup_printf ("%.*s%s[… %zu bytes left out …]%s%s", (int)head, text, head ? "\n" : "",
                          (gsize)(tail - text) - head, *tail ? "\n" : "", tail);
}

char *
tdad_fence (const char *text, const char *language)
{
  g_autofree char *body = g_strchomp (g_strdup (text));
  g_autofree char *fence = NULL;
  gsize longest = 2;
  gsize run = 0;

  for (const char *at = body; *at; at++) {
    run = *at == '`' ? run + 1 : 0;
    longest = MAX (longest, run);
  }
  fence = g_strnfill (longest + 1, '`');
  return g_strconcat (fence, language, "\n", body, "\n", fence, NULL);
}

void
tdad_quote_append (GString *output, const char *text, gsize limit, TdadKeep keep)
{
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));

  /* The fences grow with the backticks inside, so they have to be measured. */
  for (gsize room = limit - MIN (limit, 16);; room /= 2) {
    g_autofree char *clipped = tdad_clip (plain, room, keep);
    g_autofree char *fenced = tdad_fence (clipped, "text");

    if (strlen (fenced) <= limit || room <= MIN_LIMIT) {
      g_string_append_printf (output, "%s\n\n", fenced);
      return;
    }
  }
}

static gboolean
differ_only_in_numbers (gconstpointer left, gconstpointer right)
{
  const char *a = left;
  const char *b = right;

  while (*a != '\0' || *b != '\0') {
    if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b)) {
      a += strspn (a, "0123456789");
      b += strspn (b, "0123456789");
    } else if (*a++ != *b++) {
      return FALSE;
    }
  }
  return TRUE;
}

/* How often the first @period of @lines come, one after the other. */
static guint
count_repeats (char **lines, guint count, guint period, GEqualFunc are_alike)
{
  guint end = period;

  while (end < count && are_alike (lines[end], lines[end - period]))
    end++;
  return end / period;
}

/* Of a run of repeats the last is kept, being nearest to the failure. */
static char *
fold_lines (char **lines, GEqualFunc are_alike, const char *likeness)
{
  GString *text = g_string_new (NULL);
  guint count = g_strv_length (lines);

  for (guint i = 0; i < count;) {
    guint period = 0;
    guint repeats = 1;

    while (repeats < MIN_REPEATS && ++period <= MIN (MAX_PERIOD, count - i))
      repeats = count_repeats (lines + i, count - i, period, are_alike);
    if (repeats < MIN_REPEATS)
      period = repeats = 1;
    i += period * (repeats - 1);
    for (guint end = i + period; i < end; i++)
      g_string_append_printf (text, "%s%s", lines[i], i + 1 < count || repeats > 1 ? "\n" : "");
    if (repeats > 1 && period > 1)
      g_string_append_printf (text, "[… these %u lines %u times%s …]\n", period, repeats, likeness);
    else if (repeats > 1)
      g_string_append_printf (text, "[… %u times%s …]\n", repeats, likeness);
  }
  return g_string_free (text, FALSE);
}

char *
tdad_fold (const char *text, gsize limit)
{
  if (text == NULL)
    return NULL;

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autofree char *folded = fold_lines (lines, g_str_equal, "");
  return strlen (folded) <= limit
             ? g_steal_pointer (&folded)
             : fold_lines (lines, differ_only_in_numbers, ", with other numbers");
}

char *
tdad_quote_word (const char *word)
{
  return g_regex_match_simple ("^[A-Za-z0-9_./-]+\\z", word, G_REGEX_RAW, 0) ? g_strdup (word)
                                                                             : g_shell_quote (word);
}
