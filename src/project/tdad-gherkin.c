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
