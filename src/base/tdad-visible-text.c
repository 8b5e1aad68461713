#include "base/tdad-visible-text.h"

#include <string.h>

#define OPEN "‹"
#define CLOSE "›"
#define ZERO_WIDTH_JOINER 0x200D
#define TEXT_STYLE 0xFE0E
#define EMOJI_STYLE 0xFE0F

/* Letters, marks and symbols by their category, which nevertheless show nothing. */
static gboolean
is_blank_glyph (gunichar c)
{
  static const gunichar ranges[][2] = {
    { 0x034F, 0x034F }, { 0x115F, 0x1160 }, { 0x17B4, 0x17B5 },
    { 0x180B, 0x180F }, { 0x2800, 0x2800 }, { 0x3164, 0x3164 },
    { 0xFE00, 0xFE0F }, { 0xFFA0, 0xFFA0 }, { 0xE0000, 0xE0FFF },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (c >= ranges[i][0] && c <= ranges[i][1])
      return TRUE;
  return FALSE;
}

static gboolean
is_invisible (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  return type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT || type == G_UNICODE_SPACE_SEPARATOR
         || type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR
         || is_blank_glyph (c);
}

static gboolean
is_picture (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  return c > 0xFF && (type == G_UNICODE_OTHER_SYMBOL || type == G_UNICODE_MODIFIER_SYMBOL);
}

/* An emoji may hold a style and joiners, which change how it looks. */
static gboolean
is_part_of_emoji (gunichar before, gunichar c, const char *next, const char *end)
{
  if (c == TEXT_STYLE || c == EMOJI_STYLE)
    return is_picture (before);
  return c == ZERO_WIDTH_JOINER && (is_picture (before) || before == EMOJI_STYLE) && next < end
         && is_picture (g_utf8_get_char_validated (next, end - next));
}

static const char *
skip_plain (const char *p, const char *end)
{
  while (p < end
         && ((*p >= ' ' && *p <= '~') || *p == '\n' || *p == '\t'
             || (*p == '\r' && p + 1 < end && p[1] == '\n')))
    p++;
  return p;
}

static char *
spell_out (const char *bytes, gsize length, gboolean (*is_unfit) (gunichar c))
{
  GString *text = g_string_sized_new (length);
  gunichar before = 0;

  for (const char *p = length > 0 ? bytes : "", *end = p + length; p < end;) {
    const char *next = skip_plain (p, end);

    if (next > p) {
      g_string_append_len (text, p, next - p);
      before = 0;
      p = next;
      continue;
    }

    gunichar c = *p == '\0' ? 0 : g_utf8_get_char_validated (p, end - p);
    gboolean is_valid = g_unichar_validate (c);
    next = is_valid ? g_utf8_next_char (p) : p + 1;

    gboolean is_shown = is_valid && (!is_unfit (c) || is_part_of_emoji (before, c, next, end));
    if (is_shown)
      g_string_append_len (text, p, next - p);
    else if (is_valid)
      g_string_append_printf (text, OPEN "U+%04X" CLOSE, c);
    else
      g_string_append_printf (text, OPEN "0x%02X" CLOSE, (guchar)*p);
    before = is_shown ? c : 0;
    p = next;
  }
  return g_string_free (text, FALSE);
}

char *
tdad_visible_text_new (const char *bytes, gsize length)
{
  return spell_out (bytes, length, is_invisible);
}

char *
tdad_visible_text_new_printable (const char *bytes, gsize length)
{
  return spell_out (bytes, length, g_unichar_iscntrl);
}

const char *
tdad_visible_text_find (const char *text, gsize *length)
{
  for (const char *start = text; (start = strstr (start, OPEN)) != NULL; start++) {
    const char *name = start + strlen (OPEN);

    if (!g_str_has_prefix (name, "U+") && !g_str_has_prefix (name, "0x"))
      continue;

    gsize n_digits = strspn (name + 2, "0123456789ABCDEF");
    if (n_digits >= 2 && strncmp (name + 2 + n_digits, CLOSE, strlen (CLOSE)) == 0) {
      *length = name + 2 + n_digits + strlen (CLOSE) - start;
      return start;
    }
  }
  return NULL;
}
