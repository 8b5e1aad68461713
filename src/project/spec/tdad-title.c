#include "project/spec/tdad-title.h"

#include <string.h>

#define GROUP_SEPARATOR " › "
#define DOTLESS_I 0x131
#define MINUS_SIGN 0x2212

/* Scripts without spaces, or with particles glued on, may have a word's end anywhere. */
static gboolean
stands_alone (gunichar c)
{
  switch (c < 0x80 ? G_UNICODE_SCRIPT_LATIN : g_unichar_get_script (c)) {
  case G_UNICODE_SCRIPT_HAN:
  case G_UNICODE_SCRIPT_HIRAGANA:
  case G_UNICODE_SCRIPT_KATAKANA:
  case G_UNICODE_SCRIPT_HANGUL:
  case G_UNICODE_SCRIPT_THAI:
  case G_UNICODE_SCRIPT_LAO:
  case G_UNICODE_SCRIPT_KHMER:
  case G_UNICODE_SCRIPT_MYANMAR:
    return !g_unichar_ispunct (c);
  default:
    return FALSE;
  }
}

/* The length of a tag such as `[UI]` or `[api-001]` at @text, else 0. `[Save]` is a word. */
static gsize
read_tag (TdadTitle *self, const char *text)
{
  if (*text != '[')
    return 0;

  TdadTitleLayer layer = g_ascii_strncasecmp (text, "[UI", 3) == 0    ? TDAD_TITLE_UI
                         : g_ascii_strncasecmp (text, "[API", 4) == 0 ? TDAD_TITLE_API
                                                                      : TDAD_TITLE_NO_LAYER;
  gsize length = layer == TDAD_TITLE_UI    ? 3
                 : layer == TDAD_TITLE_API ? 4
                                           : 1 + strspn (text + 1, G_CSET_A_2_Z);

  if (length == 1)
    return 0;
  length += strspn (text + length, "-" G_CSET_DIGITS);
  if (text[length] != ']')
    return 0;
  if (layer != TDAD_TITLE_NO_LAYER)
    self->layer = layer;
  return length + 1;
}

static gboolean
is_accent (gunichar c)
{
  return c >= 0x300 && c <= 0x36f;
}

static gunichar
strip_accents (gunichar c)
{
  gunichar base = c;
  gunichar accent = 0;

  while (g_unichar_decompose (c, &base, &accent) && is_accent (accent))
    c = base;
  return c == DOTLESS_I ? 'i' : c;
}

static void
append_folded (GString *text, gunichar c)
{
  char bytes[6];

  if (c < 0x80) {
    g_string_append_c (text, g_ascii_tolower ((char)c));
    return;
  }

  g_autofree char *folded = g_utf8_casefold (bytes, g_unichar_to_utf8 (c, bytes));
  g_string_append (text, folded);
}

/* Where words meet in `addsTwo`, `HTTPServer` and `page2`. */
static gboolean
is_hump (gunichar before, gunichar c, gunichar after)
{
  return g_unichar_isdigit (before) != g_unichar_isdigit (c)
         || (g_unichar_isupper (c) && (!g_unichar_isupper (before) || g_unichar_islower (after)));
}

static void
append_letter (TdadTitle *self, gunichar c, char mark)
{
  if (mark != 0 && g_ascii_isdigit (c < 0x80 ? (char)c : 0) && self->letters->len > 0
      && g_ascii_isdigit (self->letters->str[self->letters->len - 1])) {
    g_string_append_c (self->letters, ' ');
    g_string_append_c (self->marks, TDAD_TITLE_WORD_BREAK);
  }
  append_folded (self->letters, c < 0x80 ? c : strip_accents (c));
  g_string_append_c (self->marks, mark);
  while (self->marks->len < self->letters->len)
    g_string_append_c (self->marks, 0);
}

static gboolean
is_sign (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  return type == G_UNICODE_MATH_SYMBOL || type == G_UNICODE_CURRENCY_SYMBOL;
}

/* A symbol that people say aloud, such as `>`. An identifier may have a word in its place. */
static gboolean
is_symbol (gunichar c, gunichar after)
{
  return is_sign (c) || g_unichar_type (c) == G_UNICODE_OTHER_SYMBOL
         || (c < 0x80 && strchr ("#%&*/@^", (int)c) != NULL)
         || ((c == '-' || c == '.') && (g_unichar_isdigit (after) || (c == '-' && after == ' ')));
}

static gboolean
is_identifier (const char *title)
{
  const char *own = g_strrstr (title, GROUP_SEPARATOR);
  const char *start = own != NULL ? own + strlen (GROUP_SEPARATOR) : title;
  const char *p = start;

  while (*p == '_' || *p == '.' || *p == ':' || g_unichar_isalnum (g_utf8_get_char (p))
         || g_unichar_ismark (g_utf8_get_char (p)))
    p = g_utf8_next_char (p);
  /* PHPUnit adds words to the name of a function. */
  return p > start
         && (strchr ("[(/", *p) != NULL || memchr (start, '_', p - start) != NULL
             || (g_ascii_strncasecmp (start, "test", 4) == 0 && g_ascii_isupper (start[4])));
}

static void
read_text (TdadTitle *self, const char *text)
{
  char mark = TDAD_TITLE_WORD_BREAK;
  gunichar before = ' ';
  /* Go's `TestCart/Is_empty`, in which the function is a group. */
  gboolean has_subtests = g_str_has_prefix (text, "Test") && strchr (text, ' ') == NULL;

  for (const char *p = text; *p != '\0';) {
    gsize tag = read_tag (self, p);
    gunichar c = tag > 0 ? ' ' : g_utf8_get_char (p);

    if ((*p == ' ' && g_str_has_prefix (p, GROUP_SEPARATOR)) || (*p == '/' && has_subtests))
      g_array_append_val (self->groups, self->letters->len);
    p = tag > 0 ? p + tag : g_utf8_next_char (p);
    c = c == MINUS_SIGN ? '-' : c;

    gunichar after = g_utf8_get_char (p);
    GUnicodeType type = g_unichar_type (c);
    gboolean alone = stands_alone (c);

    /* Variation selectors, as after an emoji, are marks too. */
    if (type == G_UNICODE_FORMAT || is_accent (c) || (c >= 0xfe00 && c <= 0xfe0f))
      continue;
    if (c != '_' && !g_unichar_isspace (c))
      append_folded (self->shape, c);
    if (alone || g_unichar_isalnum (c) || g_unichar_ismark (c)) {
      if (alone || is_hump (before, c, after))
        mark |= TDAD_TITLE_WORD_BREAK;
      append_letter (self, c, mark);
      mark = alone ? TDAD_TITLE_WORD_BREAK : 0;
    } else {
      mark |= TDAD_TITLE_WORD_BREAK | (is_symbol (c, after) ? TDAD_TITLE_SYMBOL_BEFORE : 0);
      if (is_sign (c))
        g_string_append_unichar (self->signs, c);
    }
    before = c;
  }
  g_string_append_c (self->marks, TDAD_TITLE_WORD_BREAK);
}

TdadTitle *
tdad_title_new (const char *text, gssize length)
{
  TdadTitle *self = g_new0 (TdadTitle, 1);
  g_autofree char *valid = g_utf8_make_valid (text, length);
  g_autofree char *composed
      = g_str_is_ascii (valid) ? NULL : g_utf8_normalize (valid, -1, G_NORMALIZE_NFKC);

  self->letters = g_string_new (NULL);
  self->marks = g_string_new (NULL);
  self->shape = g_string_new (NULL);
  self->signs = g_string_new (NULL);
  self->groups = g_array_new (FALSE, FALSE, sizeof (gsize));
  self->is_identifier = is_identifier (valid);
  read_text (self, composed != NULL ? composed : valid);
  return self;
}

void
tdad_title_free (TdadTitle *self)
{
  g_string_free (self->letters, TRUE);
  g_string_free (self->marks, TRUE);
  g_string_free (self->shape, TRUE);
  g_string_free (self->signs, TRUE);
  g_array_unref (self->groups);
  g_free (self);
}

gboolean
tdad_title_has_break (const TdadTitle *self, gsize offset)
{
  return (self->marks->str[offset] & TDAD_TITLE_WORD_BREAK) != 0;
}

gboolean
tdad_title_find (const TdadTitle *self, const char *letters, gsize *offset)
{
  const char *all = self->letters->str;
  gsize length = strlen (letters);

  for (const char *p = all + *offset; (p = strstr (p, letters)) != NULL && *p != '\0'; p++) {
    if (tdad_title_has_break (self, p - all) && tdad_title_has_break (self, p - all + length)) {
      *offset = p - all + length;
      return TRUE;
    }
  }
  return FALSE;
}

guint
tdad_title_get_depth (const TdadTitle *self, gsize offset)
{
  guint depth = 0;

  while (depth < self->groups->len && g_array_index (self->groups, gsize, depth) < offset)
    depth++;
  return depth;
}

gboolean
tdad_title_contradicts (const TdadTitle *self, const TdadTitle *name)
{
  for (const char *p = name->signs->str; self->signs->len > 0 && *p; p = g_utf8_next_char (p))
    if (g_utf8_strchr (self->signs->str, -1, g_utf8_get_char (p)) == NULL)
      return TRUE;
  return FALSE;
}
