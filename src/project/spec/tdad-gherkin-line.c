#include "project/spec/tdad-gherkin-line.h"

#include <string.h>

#define WIDE_COLON "："
#define WIDE_BAR "｜"
#define BULLET "•"
#define MARKS "#*_>+- "
#define TAB_WIDTH 4
#define MAX_LABEL_BYTES 24
#define MAX_LABEL_LETTERS 3
#define MAX_KEYWORD_WORDS 3

static char *
dup_trimmed (const char *start, const char *end)
{
  while (start < end && tdad_gherkin_is_blank (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  while (end > start && tdad_gherkin_is_blank (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return g_strndup (start, end - start);
}

static const char *
skip_marks (const char *text)
{
  for (;;) {
    text += strspn (text, MARKS);
    if (g_ascii_isdigit (*text))
      text += strspn (text, G_CSET_DIGITS ".)");
    else if (*text == '@')
      text += strcspn (text, " ");
    else if (g_str_has_prefix (text, BULLET))
      text += strlen (BULLET);
    else
      return text;
  }
}

static void
clear_line (gpointer data)
{
  TdadGherkinLine *line = data;

  g_free (line->text);
  g_free (line->folded);
}

static void
add_line (GArray *lines, guint number, const char *start, const char *end)
{
  TdadGherkinLine line = { .number = number };

  for (; start < end && tdad_gherkin_is_blank (g_utf8_get_char (start));
       start = g_utf8_next_char (start))
    line.indent += *start == '\t' ? TAB_WIDTH : g_unichar_isspace (g_utf8_get_char (start));
  if (start == end)
    return;
  line.text = dup_trimmed (start, end);
  line.folded = tdad_gherkin_fold (line.text, -1);
  line.bare = skip_marks (line.folded);
  g_array_append_val (lines, line);
}

/* Word processors leave the last four in pasted text. */
static gboolean
is_line_break (gunichar c)
{
  return c == '\n' || c == '\r' || c == '\v' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

GArray *
tdad_gherkin_lines_split (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (TdadGherkinLine));
  guint number = 1;

  g_array_set_clear_func (lines, clear_line);
  for (const char *start = valid, *p = valid;; p = g_utf8_next_char (p)) {
    while (g_ascii_isprint (*p))
      p++;
    if (*p != '\0' && !is_line_break (g_utf8_get_char (p)))
      continue;
    add_line (lines, number, start, p);
    if (*p == '\0')
      return lines;
    number += *p == '\n' || (*p == '\r' && p[1] != '\n');
    start = g_utf8_next_char (p);
  }
}

static gboolean
opens_scenario (TdadKeyword keyword)
{
  return keyword == TDAD_KEYWORD_SCENARIO || keyword == TDAD_KEYWORD_OUTLINE;
}

/* What may stand between a keyword and its colon: ` 1`, ` #2b`, ` TC-01`, ` A`, ` (slow)`. */
static gboolean
is_label (const char *start, const char *end)
{
  gboolean has_digit = FALSE;
  guint letters = 0;

  if (end - start > MAX_LABEL_BYTES)
    return FALSE;
  for (const char *p = start; p < end && *p != '(' && *p != '['; p = g_utf8_next_char (p)) {
    has_digit |= g_unichar_isdigit (g_utf8_get_char (p));
    letters += g_unichar_isalpha (g_utf8_get_char (p));
  }
  return letters <= (has_digit ? MAX_LABEL_LETTERS : 1);
}

TdadGherkinHeading
tdad_gherkin_line_read_heading (const TdadGherkinLine *self, const TdadGherkinLanguage *language)
{
  const char *colon = strchr (self->bare, ':');
  const char *rest = NULL;
  TdadKeyword keyword = colon != NULL
                            ? tdad_gherkin_language_match_heading (language, self->bare, &rest)
                            : TDAD_KEYWORD_NONE;

  if (keyword == TDAD_KEYWORD_NONE || !is_label (rest, colon))
    return (TdadGherkinHeading){ TDAD_KEYWORD_NONE };
  return (TdadGherkinHeading){
    .keyword = keyword,
    .opens_scenario = opens_scenario (keyword),
    .is_example = keyword == TDAD_KEYWORD_SCENARIO && g_str_has_prefix (self->bare, "example"),
    .is_exact = self->bare == self->folded && rest == colon && !g_ascii_islower (self->text[0]),
  };
}

TdadKeyword
tdad_gherkin_line_read_step (const TdadGherkinLine *self, const TdadGherkinLanguage *language)
{
  TdadKeyword keyword = tdad_gherkin_language_match_step (language, self->bare);

  /* Old English has `7` for "and", which is among the marks. */
  if (keyword == TDAD_KEYWORD_NONE && self->bare != self->folded)
    keyword = tdad_gherkin_language_match_step (language, self->folded);
  return keyword == TDAD_KEYWORD_NONE && g_str_has_prefix (self->folded, "* ") ? TDAD_KEYWORD_AND
                                                                               : keyword;
}

gboolean
tdad_gherkin_line_resembles_heading (const TdadGherkinLine *self,
                                     const TdadGherkinLanguage *language)
{
  const char *colon = strchr (self->bare, ':');
  const char *rest = NULL;
  guint words = 1;

  if (opens_scenario (tdad_gherkin_language_match_heading (language, self->bare, &rest)))
    return TRUE;
  for (const char *p = self->bare; colon != NULL && p < colon; p++)
    words += *p == ' ';
  return self->bare == self->folded && colon != NULL && colon[1] == ' '
         && words <= MAX_KEYWORD_WORDS;
}

/* 0 unless it finds a scenario. "And" is left out: it is too short to tell a language by. */
static guint
count_understood (GPtrArray *lines, const TdadGherkinLanguage *language)
{
  gboolean has_scenario = FALSE;
  guint count = 0;

  for (guint i = 0; i < lines->len; i++) {
    TdadKeyword keyword = tdad_gherkin_line_read_heading (lines->pdata[i], language).keyword;

    has_scenario |= opens_scenario (keyword);
    count += keyword != TDAD_KEYWORD_NONE;
  }
  for (guint i = 0; has_scenario && i < lines->len; i++) {
    TdadKeyword keyword = tdad_gherkin_line_read_step (lines->pdata[i], language);

    count += keyword != TDAD_KEYWORD_NONE && keyword != TDAD_KEYWORD_AND;
  }
  return has_scenario ? count : 0;
}

const TdadGherkinLanguage *
tdad_gherkin_lines_guess_language (GArray *lines)
{
  const TdadGherkinLanguage *best = tdad_gherkin_language_get_english ();
  g_autoptr (GPtrArray) foreign = g_ptr_array_new ();
  gboolean may_have_heading = FALSE;
  guint most = 0;

  for (guint i = 0; i < lines->len; i++) {
    TdadGherkinLine *line = &g_array_index (lines, TdadGherkinLine, i);
    TdadKeyword keyword = tdad_gherkin_line_read_heading (line, best).keyword;

    /* Beside English scenarios, one line such as `Primer: read this first` proves nothing. */
    most |= opens_scenario (keyword);
    if (keyword == TDAD_KEYWORD_NONE && line->folded[0] != '|'
        && !g_str_has_prefix (line->folded, "# ")
        && tdad_gherkin_line_read_step (line, best) == TDAD_KEYWORD_NONE) {
      may_have_heading |= strchr (line->bare, ':') != NULL;
      g_ptr_array_add (foreign, line);
    }
  }
  if (!may_have_heading)
    return best;
  for (const TdadGherkinLanguage *const *each = tdad_gherkin_language_list (); *each; each++) {
    guint count = count_understood (foreign, *each);

    if (count > most) {
      most = count;
      best = *each;
    }
  }
  return best;
}

char *
tdad_gherkin_line_dup_name (const TdadGherkinLine *self)
{
  const char *start = self->text;
  const char *end = strchr (start, '\0');
  guint colons = 0;

  /* A tag before the keyword may have one too. */
  for (const char *p = self->folded; p < self->bare; p++)
    colons += *p == ':';
  for (colons++; start < end && colons > 0; start = g_utf8_next_char (start))
    colons -= *start == ':' || g_str_has_prefix (start, WIDE_COLON);

  /* Emphasis closes after the colon, or after the name. */
  if (self->bare - self->folded >= 2 && strchr ("*_", self->bare[-1]) != NULL) {
    start += strspn (start, "*_");
    while (end > start && end[-1] == self->bare[-1])
      end--;
  }
  return dup_trimmed (start, end);
}

GStrv
tdad_gherkin_line_dup_cells (const TdadGherkinLine *self)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_autoptr (GString) cell = g_string_new (NULL);
  const char *bar = self->text[0] == '|' ? "|" : WIDE_BAR;

  /* As in Cucumber, what follows the last bar is no cell. */
  for (const char *p = g_utf8_next_char (self->text); *p != '\0'; p++) {
    if (*p == '\\' && p[1] != '\0' && strchr ("|\\n", p[1]) != NULL) {
      p++;
      g_string_append_c (cell, *p == 'n' ? '\n' : *p);
    } else if (*p == '|' || (*p == *bar && g_str_has_prefix (p, bar))) {
      g_autofree char *value = dup_trimmed (cell->str, cell->str + cell->len);

      g_strv_builder_add (cells, value);
      g_string_truncate (cell, 0);
      p = g_utf8_next_char (p) - 1;
    } else {
      g_string_append_c (cell, *p);
    }
  }
  return g_strv_builder_end (cells);
}
