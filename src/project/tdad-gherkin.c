#include "project/tdad-gherkin.h"

#include "base/tdad-text.h"
#include <string.h>

/* Only the keywords that open a scenario or an outline. No other line can be taken for one, so
 * rules, backgrounds, tags, steps and tables need no reading. */
typedef struct {
  const char *code;
  const char *keywords[8];
} Language;

static const Language languages[] = {
  { "en", { "Scenario", "Example", "Scenario Outline", "Scenario Template" } },
  { "ar", { "سيناريو", "مثال", "سيناريو مخطط" } },
  { "cs", { "Scénář", "Příklad", "Náčrt Scénáře", "Osnova scénáře" } },
  { "de", { "Szenario", "Beispiel", "Szenariogrundriss", "Szenarien" } },
  { "es", { "Escenario", "Ejemplo", "Esquema del escenario" } },
  { "fr", { "Scénario", "Exemple", "Plan du scénario" } },
  { "hi", { "परिदृश्य", "परिदृश्य रूपरेखा" } },
  { "id", { "Skenario", "Skenario konsep", "Garis-Besar Skenario" } },
  { "it", { "Scenario", "Esempio", "Schema dello scenario" } },
  { "ja",
    { "シナリオ", "シナリオアウトライン", "シナリオテンプレート", "テンプレ",
      "シナリオテンプレ" } },
  { "ko", { "시나리오", "시나리오 개요" } },
  { "nl", { "Scenario", "Voorbeeld", "Abstract Scenario" } },
  { "pl", { "Scenariusz", "Przykład", "Szablon scenariusza" } },
  { "pt",
    { "Cenário", "Cenario", "Exemplo", "Esquema do Cenário", "Esquema do Cenario",
      "Delineação do Cenário", "Delineacao do Cenario" } },
  { "ru", { "Сценарий", "Пример", "Структура сценария", "Шаблон сценария" } },
  { "sv", { "Scenario", "Abstrakt Scenario", "Scenariomall" } },
  { "tr", { "Senaryo", "Örnek", "Senaryo taslağı" } },
  { "uk", { "Сценарій", "Приклад", "Структура сценарію" } },
  { "vi", { "Tình huống", "Kịch bản", "Khung tình huống", "Khung kịch bản" } },
  { "zh-CN", { "场景", "剧本", "场景大纲", "剧本大纲" } },
  { "zh-TW", { "場景", "劇本", "場景大綱", "劇本大綱" } },
};

static const Language *const english = &languages[0];

/* A line without the white space around it. It points into the text. */
typedef struct {
  const char *start;
  const char *end;
  gboolean indented;
} Line;

/* A run of three or more quotes or backticks. */
typedef struct {
  char mark;
  gsize length; /* 0 for no fence */
} Fence;

/* Where a name was found. The first place that has any wins, so the prose around a Markdown code
 * block adds none. */
typedef enum { IN_CODE_BLOCK, IN_PLAIN_TEXT, IN_HEADING, N_PLACES } Place;

typedef struct {
  const Language *language;
  char *unknown_language;
  gboolean at_top;  /* only comments so far, so a language line still counts */
  Fence doc_string; /* the open one, whose lines are skipped */
  Fence code_block; /* the open Markdown one, whose lines are Gherkin */
  GPtrArray *names[N_PLACES];
} Reader;

static void
skip_space (Line *line)
{
  while (line->start < line->end && g_ascii_isspace (*line->start))
    line->start++;
}

static gboolean
skip_word (Line *line, const char *word)
{
  gsize length = strlen (word);

  if ((gsize)(line->end - line->start) < length
      || g_ascii_strncasecmp (line->start, word, length) != 0)
    return FALSE;
  line->start += length;
  skip_space (line);
  return TRUE;
}

static gboolean
is_empty (Line line)
{
  return line.start == line.end;
}

static gboolean
is_word (Line line, const char *word)
{
  return skip_word (&line, word) && is_empty (line);
}

static char *
dup_line (Line line)
{
  return g_utf8_make_valid (line.start, line.end - line.start);
}

static gsize
skip_run (Line *line, char mark)
{
  gsize length = 0;

  for (; line->start < line->end && *line->start == mark; line->start++)
    length++;
  skip_space (line);
  return length;
}

/* Leaves @line at the name. French puts a space before the colon, and CJK has a wide one. */
static gboolean
skip_keyword (Line *line, const Language *language)
{
  for (const char *const *keyword = language->keywords; *keyword; keyword++) {
    Line rest = *line;

    if (*rest.start == **keyword && skip_word (&rest, *keyword)
        && (skip_word (&rest, ":") || skip_word (&rest, "："))) {
      *line = rest;
      return TRUE;
    }
  }
  return FALSE;
}

/* English always counts: agents often keep its keywords under another language's header. */
static void
read_scenario (Reader *self, Line line, Place place)
{
  if (!skip_keyword (&line, english) && !(self->language && skip_keyword (&line, self->language)))
    return;
  if (!self->names[place])
    self->names[place] = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->names[place], dup_line (line));
}

static void
set_language (Reader *self, Line code)
{
  for (gsize i = 0; i < G_N_ELEMENTS (languages); i++) {
    Line rest = code;

    /* A region, as in `pt-BR`, changes no keyword. */
    if (skip_word (&rest, languages[i].code)
        && (is_empty (rest) || (*rest.start == '-' && rest.end - rest.start == 3))) {
      self->language = &languages[i];
      return;
    }
  }
  self->unknown_language = dup_line (code);
}

/* One `#` is a comment. More make a heading, which is how Markdown specs name a scenario. */
static void
read_comment (Reader *self, Line line)
{
  if (skip_run (&line, '#') > 1)
    read_scenario (self, line, IN_HEADING);
  else if (self->at_top && skip_word (&line, "language") && skip_word (&line, ":")
           && !is_empty (line))
    set_language (self, line);
}

static gboolean
closes (Fence open, Fence fence, Line label)
{
  return open.length && fence.mark == open.mark && fence.length >= open.length && is_empty (label);
}

/* Backticks also fence doc strings, but those are indented under a step. */
static gboolean
opens_code_block (const Reader *self, Fence fence, Line label)
{
  if (fence.mark != '`' || label.indented || self->code_block.length)
    return FALSE;
  if (is_empty (label))
    return !self->names[IN_PLAIN_TEXT];
  return is_word (label, "gherkin") || is_word (label, "feature") || is_word (label, "cucumber");
}

static void
read_fence (Reader *self, Line line)
{
  Fence fence = { .mark = *line.start };

  fence.length = skip_run (&line, fence.mark);
  /* A mark after the run makes it an inline quotation. */
  if (fence.length < 3 || memchr (line.start, fence.mark, line.end - line.start))
    return;

  if (self->doc_string.length) {
    if (closes (self->doc_string, fence, line))
      self->doc_string.length = 0;
  } else if (!line.indented && closes (self->code_block, fence, line)) {
    self->code_block.length = 0;
  } else if (opens_code_block (self, fence, line)) {
    self->code_block = fence;
    self->at_top = !self->names[IN_CODE_BLOCK];
  } else {
    self->doc_string = fence;
  }
}

static void
read_line (Reader *self, Line line)
{
  while (line.end > line.start && g_ascii_isspace (line.end[-1]))
    line.end--;
  skip_space (&line);
  if (is_empty (line))
    return;

  if (*line.start == '"' || *line.start == '`') {
    read_fence (self, line);
  } else if (self->doc_string.length) {
    return;
  } else if (*line.start == '#') {
    read_comment (self, line);
  } else {
    self->at_top = FALSE;
    read_scenario (self, line, self->code_block.length ? IN_CODE_BLOCK : IN_PLAIN_TEXT);
  }
}

static GStrv
take_names (Reader *self)
{
  GPtrArray *best = NULL;

  for (Place place = 0; place < N_PLACES; place++) {
    if (!best && !self->unknown_language)
      best = g_steal_pointer (&self->names[place]);
    g_clear_pointer (&self->names[place], g_ptr_array_unref);
  }
  if (!best)
    return g_new0 (char *, 1);
  g_ptr_array_add (best, NULL);
  return (GStrv)g_ptr_array_free (best, FALSE);
}

TdadGherkin *
tdad_gherkin_parse (const char *text)
{
  TdadGherkin *self = g_new0 (TdadGherkin, 1);
  Reader reader = { .at_top = TRUE };

  text = tdad_text_skip_bom (text);
  while (*text && !reader.unknown_language) {
    const char *end = text + strcspn (text, "\r\n");

    read_line (&reader, (Line){ text, end, g_ascii_isspace (*text) });
    text = *end ? end + 1 : end;
  }
  self->scenarios = take_names (&reader);
  self->unknown_language = reader.unknown_language;
  return self;
}

void
tdad_gherkin_free (TdadGherkin *self)
{
  g_strfreev (self->scenarios);
  g_free (self->unknown_language);
  g_free (self);
}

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
