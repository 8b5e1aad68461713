#include "prompt/tdad-quote.h"

#include "base/tdad-text.h"

#include <string.h>

/* Enough for the mark and the usual fences. */
#define MIN_LIMIT 96
#define MARK_BYTES 40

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
