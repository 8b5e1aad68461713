#include "project/tdad-gherkin.h"

#include <string.h>

/* Which test's title names which scenario. */

/* Text with only its letters and digits left, so that "e-mail", "e mail" and "email" are equal. */
typedef struct {
  GString *letters;
  GString *starts_word; /* a flag for each byte of the letters, and one for their end */
} Words;

static void
words_clear (Words *self)
{
  g_string_free (self->letters, TRUE);
  g_string_free (self->starts_word, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Words, words_clear)

/* Scripts without spaces, or with particles glued on, may have a word's end anywhere. */
static gboolean
stands_alone (gunichar c)
{
  switch (g_unichar_get_script (c)) {
  case G_UNICODE_SCRIPT_HAN:
  case G_UNICODE_SCRIPT_HIRAGANA:
  case G_UNICODE_SCRIPT_KATAKANA:
  case G_UNICODE_SCRIPT_HANGUL:
  case G_UNICODE_SCRIPT_THAI:
  case G_UNICODE_SCRIPT_LAO:
  case G_UNICODE_SCRIPT_KHMER:
  case G_UNICODE_SCRIPT_MYANMAR:
    return TRUE;
  default:
    return FALSE;
  }
}

/* The length of a tag such as `[UI]` or `[api-001]` at @text, else 0. `[Save]` is a word. */
static gsize
measure_tag (const char *text)
{
  gsize length;

  if (*text != '[')
    return 0;
  if (g_ascii_strncasecmp (text, "[UI", 3) == 0)
    length = 3;
  else if (g_ascii_strncasecmp (text, "[API", 4) == 0)
    length = 4;
  else
    length = 1 + strspn (text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (length == 1)
    return 0;
  length += strspn (text + length, "-0123456789");
  return text[length] == ']' ? length + 1 : 0;
}

static char *
fold (const char *text)
{
  g_autoptr (GString) untagged = g_string_new (NULL);
  g_autofree char *valid = NULL;
  g_autofree char *folded = NULL;

  while (*text) {
    gsize tag = measure_tag (text);

    g_string_append_c (untagged, tag ? ' ' : *text);
    text += MAX (tag, 1);
  }
  valid = g_utf8_make_valid (untagged->str, -1);
  folded = g_utf8_casefold (valid, -1);
  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFKC);
}

static Words
words_from (const char *start, const char *end)
{
  Words words = { g_string_new (NULL), g_string_new (NULL) };
  gboolean after_break = TRUE;

  for (const char *at = start; at < end; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);
    gboolean alone = stands_alone (c) && !g_unichar_ispunct (c);

    if (!alone && !g_unichar_isalnum (c) && !g_unichar_ismark (c)) {
      after_break = TRUE;
      continue;
    }
    g_string_append_unichar (words.letters, c);
    g_string_append_c (words.starts_word, after_break || alone);
    while (words.starts_word->len < words.letters->len)
      g_string_append_c (words.starts_word, FALSE);
    after_break = alone;
  }
  g_string_append_c (words.starts_word, TRUE);
  return words;
}

/* The next `<placeholder>`, or the end of @text. The `<` in "a < b" opens none. */
static const char *
find_placeholder (const char *text)
{
  for (; *text; text++)
    if (*text == '<' && !strchr (" =>", text[1]) && text[1 + strcspn (text + 1, "<>")] == '>')
      break;
  return text;
}

/* Moves @offset past the next @part. A name begins and ends with whole words, so that "Page 1"
 * is not found in "Page 10"; beside a placeholder anything goes. */
static gboolean
find_part (const Words *title, gsize *offset, const GString *part, gboolean first, gboolean last)
{
  for (gsize at = *offset; at + part->len <= title->letters->len; at++) {
    if (memcmp (title->letters->str + at, part->str, part->len) == 0
        && (!first || title->starts_word->str[at])
        && (!last || title->starts_word->str[at + part->len])) {
      *offset = at + part->len;
      return TRUE;
    }
  }
  return FALSE;
}

gboolean
tdad_gherkin_title_matches (const char *test_title, const char *scenario)
{
  g_autofree char *folded_title = fold (test_title);
  g_autofree char *name = fold (scenario);
  g_auto (Words) title = words_from (folded_title, strchr (folded_title, '\0'));
  gsize offset = 0;

  for (const char *start = name;;) {
    const char *end = find_placeholder (start);
    g_auto (Words) part = words_from (start, end);
    gboolean first = start == name;
    gboolean last = *end == '\0';

    /* A name without words, such as an emoji, must be there as it is. */
    if (first && last && part.letters->len == 0)
      return *g_strstrip (name) && strstr (folded_title, name);
    if (!find_part (&title, &offset, part.letters, first, last))
      return FALSE;
    if (last)
      return TRUE;
    start = strchr (end, '>') + 1;
  }
}

gboolean
tdad_gherkin_test_belongs_to (const TdadGherkin *self, const char *test_title, guint index)
{
  const char *scenario = self->scenarios[index];

  if (!tdad_gherkin_title_matches (test_title, scenario))
    return FALSE;
  for (guint i = 0; self->scenarios[i] != NULL; i++) {
    const char *other = self->scenarios[i];
    if (strchr (scenario, '<') == NULL && tdad_gherkin_title_matches (other, scenario)
        && !tdad_gherkin_title_matches (scenario, other)
        && tdad_gherkin_title_matches (test_title, other))
      return FALSE;
  }
  return TRUE;
}
