#include "project/spec/tdad-gherkin.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/spec/tdad-gherkin-line.h"
#include <glib/gi18n.h>
#include <string.h>

#define QUOTED_CHARS 60
#define MAX_ROW_NAME_BYTES 4096

typedef TdadGherkinLine Line;

/* A scenario, and what decides at the end whether it was only prose or a comment. */
typedef struct {
  TdadScenario scenario;
  guint indent;
  gboolean is_markdown_heading;
  gboolean may_be_comment; /* it has a single # */
  gboolean is_example;
  gboolean is_exact;
  gboolean is_in_code_block;
  gboolean has_steps;
  gboolean has_examples;
  const Line *unheaded_table; /* one whose columns are its placeholders */
} Draft;

/* A run of three or more quotes or backticks. */
typedef struct {
  const Line *line; /* NULL for no fence */
  gsize length;
} Fence;

typedef enum { IN_PROSE, BEFORE_STEPS, IN_STEPS, IN_EXAMPLES } Section;

typedef struct {
  const TdadGherkinLanguage *language;
  GPtrArray *drafts;
  char *problem;

  Section section;
  Draft *draft;             /* the open scenario, or NULL */
  GHashTable *placeholders; /* of the draft's name and steps */
  const Line *examples;     /* the heading of the open ones */
  GStrv columns;            /* of their table */
  guint table_rows;         /* since the last step or heading */

  const Line *step; /* the last one */
  gboolean follows_step;
  gboolean follows_tags;
  gboolean has_outcome;   /* the last step was a Then, or continued one */
  const Line *stray;      /* text since the last step, which may be a mistyped heading */
  const Line *suspect;    /* what began the steps that seem to have no scenario */
  const Line *first_text; /* that is no title, comment or tag */

  Fence doc_string; /* the open one, whose lines are skipped */
  Fence code_block; /* the open Markdown one, whose lines are Gherkin */
  gboolean has_code_block;
  gboolean has_plain_heading;
} Reader;

/* Takes @what, a tdad_reason_new(). Only the first problem is kept, since the others may follow
 * from it. */
static void
report (Reader *self, const Line *line, char *what)
{
  if (self->problem == NULL)
    self->problem = tdad_reason_new (N_("line %u: %s"), line->number, what);
  g_free (what);
}

static void
report_lost_scenario (Reader *self, const Line *line)
{
  g_autofree char *text = tdad_text_to_line (line->text, QUOTED_CHARS);

  report (self, line,
          tdad_reason_new (N_("the steps at “%s” belong to no scenario; begin them with "
                              "“Scenario: NAME”, or make them comments with #"),
                           text));
}

const char *
tdad_gherkin_find_placeholder (const char *text)
{
  for (; *text; text++)
    if (*text == '<' && !strchr (" =>", text[1]) && text[1 + strcspn (text + 1, "<>")] == '>')
      break;
  return text;
}

static void
note_placeholders (Reader *self, const char *text)
{
  while (*(text = tdad_gherkin_find_placeholder (text)) != '\0') {
    gsize length = strcspn (++text, ">");

    g_hash_table_add (self->placeholders, g_strndup (text, length));
  }
}

/* Headings */

static void
free_draft (gpointer data)
{
  TdadScenario *scenario = data;

  g_free (scenario->name);
  g_ptr_array_unref (scenario->rows);
  g_free (data);
}

/* Text where rows are expected may be meant as rows: pasted from a spreadsheet, or short of a bar.
 */
static void
end_section (Reader *self)
{
  if (self->section != IN_EXAMPLES || self->stray == NULL)
    return;
  if (self->columns == NULL)
    report (self, self->examples,
            tdad_reason_new (N_("these examples have text but no table; begin and end each cell "
                                "with |")));
  else if (strchr (self->stray->folded, '|') != NULL)
    report (self, self->stray,
            tdad_reason_new (N_("this is no row of the table; begin and end each cell with |")));
}

static void
begin_section (Reader *self, Section section, Draft *draft)
{
  end_section (self);
  self->section = section;
  self->draft = draft;
  self->stray = self->suspect = NULL;
  self->has_outcome = FALSE;
  self->table_rows = 0;
  g_clear_pointer (&self->columns, g_strfreev);
}

static void
begin_scenario (Reader *self, const Line *line, TdadGherkinHeading heading)
{
  Draft *draft = g_new0 (Draft, 1);

  draft->scenario = (TdadScenario){ tdad_gherkin_line_dup_name (line), line->number,
                                    g_ptr_array_new_with_free_func (g_free) };
  draft->indent = line->indent;
  draft->is_markdown_heading = line->folded[0] == '#';
  draft->may_be_comment = draft->is_markdown_heading && line->folded[1] != '#';
  draft->is_example = heading.is_example;
  draft->is_exact = heading.is_exact;
  draft->is_in_code_block = self->code_block.line != NULL;
  g_ptr_array_add (self->drafts, draft);
  begin_section (self, BEFORE_STEPS, draft);
  g_hash_table_remove_all (self->placeholders);
  note_placeholders (self, draft->scenario.name);
}

static void
begin_examples (Reader *self, const Line *heading)
{
  g_assert (self->draft != NULL);
  begin_section (self, IN_EXAMPLES, self->draft);
  self->draft->has_examples = TRUE;
  self->examples = heading;
}

/* The last heading turned out not to be a heading, so the scenario before it continues. */
static void
take_back_scenario (Reader *self)
{
  g_ptr_array_remove_index (self->drafts, self->drafts->len - 1);
  self->draft = self->drafts->pdata[self->drafts->len - 1];
}

static gboolean
is_in_markdown (const Reader *self)
{
  return self->draft != NULL && self->draft->is_markdown_heading;
}

/* In plain Gherkin `#` begins a comment, and in Markdown a heading. `## Scenario:` may be either,
 * so its steps decide in the end. */
static gboolean
is_comment (const Reader *self, const Line *line, TdadGherkinHeading heading)
{
  return line->folded[0] == '#' && self->has_plain_heading && !is_in_markdown (self)
         && !(heading.opens_scenario && line->folded[1] == '#');
}

/* A line of a description, or of a wrapped step, that only looks like a heading. */
static gboolean
is_prose (const Reader *self, const Line *line, TdadGherkinHeading heading)
{
  if (heading.is_example)
    return line->folded[0] != '#' && self->section == BEFORE_STEPS
           && (self->draft == NULL || !self->draft->is_example)
           && (!heading.is_exact || is_in_markdown (self));
  if (heading.keyword == TDAD_KEYWORD_EXAMPLES && self->draft == NULL)
    return TRUE;
  return !heading.opens_scenario && !heading.is_exact && self->section == IN_STEPS
         && line->indent > self->step->indent;
}

/* Returns whether the line is a heading. */
static gboolean
read_heading (Reader *self, const Line *line)
{
  TdadGherkinHeading heading = tdad_gherkin_line_read_heading (line, self->language);
  gboolean is_plain = line->folded[0] != '#';

  if (heading.keyword == TDAD_KEYWORD_NONE || is_comment (self, line, heading)
      || is_prose (self, line, heading))
    return FALSE;
  self->has_plain_heading |= is_plain && !heading.is_example;

  if (heading.opens_scenario) {
    begin_scenario (self, line, heading);
  } else if (heading.keyword == TDAD_KEYWORD_EXAMPLES) {
    /* A `## Scenario:` between an outline's steps and its examples was a comment. */
    if (is_plain && is_in_markdown (self) && !self->draft->has_steps && self->drafts->len > 1)
      take_back_scenario (self);
    begin_examples (self, line);
  } else {
    begin_section (self, heading.keyword == TDAD_KEYWORD_BACKGROUND ? BEFORE_STEPS : IN_PROSE,
                   NULL);
  }
  return TRUE;
}

/* Steps and other text */

/* Cucumber takes a mistyped heading for a description, or rejects it. The steps below give it away:
 * they are indented under it, or tell a story of their own that ends in a Then. */
static void
watch_for_lost_scenario (Reader *self, const Line *line, TdadKeyword keyword)
{
  const Line *stray = g_steal_pointer (&self->stray);
  gboolean opens = keyword == TDAD_KEYWORD_GIVEN || keyword == TDAD_KEYWORD_WHEN;
  gboolean is_in_steps = self->section == IN_STEPS;

  if (stray != NULL) {
    gboolean is_under_it = line->indent > stray->indent;
    gboolean resembles = tdad_gherkin_line_resembles_heading (stray, self->language);
    gboolean is_bullet = keyword == TDAD_KEYWORD_AND && line->bare != line->folded;
    guint signs = is_under_it + resembles + (is_in_steps && opens);

    if (signs >= 2 && !is_bullet)
      report_lost_scenario (self, stray);
  }
  if (opens && self->suspect == NULL && (!is_in_steps || (stray != NULL && self->has_outcome)))
    self->suspect
        = stray != NULL && (is_in_steps || stray->number + 1 == line->number) ? stray : line;
  if (keyword == TDAD_KEYWORD_THEN && self->suspect != NULL)
    report_lost_scenario (self, self->suspect);
}

static void
read_step (Reader *self, const Line *line, TdadKeyword keyword)
{
  if (self->section == BEFORE_STEPS)
    self->section = IN_STEPS;
  watch_for_lost_scenario (self, line, keyword);
  self->step = line;
  self->follows_step = TRUE;
  if (self->section != IN_STEPS)
    return;

  self->table_rows = 0;
  if (keyword != TDAD_KEYWORD_AND)
    self->has_outcome = keyword == TDAD_KEYWORD_THEN;
  if (self->draft != NULL) {
    self->draft->has_steps = TRUE;
    note_placeholders (self, line->text);
  }
}

static void
read_text (Reader *self, const Line *line)
{
  gboolean continues_step = self->section == IN_STEPS && line->indent > self->step->indent;

  if (self->section == BEFORE_STEPS || continues_step)
    return;
  self->suspect = NULL;
  if (self->section == IN_STEPS)
    self->table_rows = 0;
  /* A mistyped heading may have a description below it, and in prose also text above it. */
  if (self->stray == NULL || tdad_gherkin_line_resembles_heading (line, self->language)
      || ((self->section == IN_PROSE || is_in_markdown (self))
          && !tdad_gherkin_line_resembles_heading (self->stray, self->language)))
    self->stray = line;
}

/* Tables */

static char *
fill_name (const char *name, GStrv columns, GStrv cells)
{
  GString *filled = g_string_new (NULL);

  for (const char *p = name; *p != '\0' && filled->len < MAX_ROW_NAME_BYTES;) {
    const char *value = NULL;
    const char *next = g_utf8_next_char (p);

    for (guint i = 0; *p == '<' && value == NULL && columns[i] != NULL; i++) {
      if (g_str_has_prefix (next, columns[i]) && next[strlen (columns[i])] == '>') {
        value = cells[i];
        next += strlen (columns[i]) + 1;
      }
    }
    g_string_append_len (filled, value != NULL ? value : p, value != NULL ? -1 : next - p);
    p = next;
  }
  return g_string_free (filled, FALSE);
}

/* Markdown puts one below a table's header. */
static gboolean
is_ruler (const Line *line)
{
  return line->folded[strspn (line->folded, "|:- ")] == '\0' && strstr (line->folded, "--") != NULL;
}

static void
read_example_row (Reader *self, const Line *line)
{
  g_auto (GStrv) cells = tdad_gherkin_line_dup_cells (line);
  TdadScenario *scenario = &self->draft->scenario;

  if (self->columns == NULL) {
    self->columns = g_steal_pointer (&cells);
  } else if (self->stray != NULL) {
    report (self, self->stray,
            tdad_reason_new (N_("this text splits a table of examples; begin another table with "
                                "“Examples:”, or make it a comment with #")));
  } else if (g_strv_length (cells) != g_strv_length (self->columns)) {
    report (self, line,
            tdad_reason_new (N_("the number of cells is %u in this row, but %u in the table's "
                                "header; begin and end each cell with |"),
                             g_strv_length (cells), g_strv_length (self->columns)));
  } else if (self->table_rows > 1 || !is_ruler (line)) {
    g_ptr_array_add (scenario->rows, fill_name (scenario->name, self->columns, cells));
  }
}

static gboolean
names_placeholders (const Reader *self, const Line *line)
{
  g_auto (GStrv) cells = tdad_gherkin_line_dup_cells (line);

  for (guint i = 0; cells[i] != NULL; i++)
    if (!g_hash_table_contains (self->placeholders, cells[i]))
      return FALSE;
  return cells[0] != NULL;
}

static void
read_row (Reader *self, const Line *line)
{
  /* `Example:` above a table lacks its "s". */
  if (self->section == BEFORE_STEPS && self->draft != NULL && self->draft->is_example
      && self->drafts->len > 1) {
    take_back_scenario (self);
    begin_examples (self, line);
  }

  if (self->section == IN_EXAMPLES)
    read_example_row (self, line);
  else if (self->draft != NULL && self->table_rows == 0 && names_placeholders (self, line))
    self->draft->unheaded_table = line;
  self->table_rows++;
  self->stray = NULL;
}

/* Doc strings and code blocks */

/* Sets @label to what follows the marks. A further mark there makes it an inline quotation. */
static Fence
read_fence (const Line *line, const char **label)
{
  char mark = line->folded[0];
  gsize length = strspn (line->folded, mark == '`' ? "`" : "\"");

  *label = line->folded + length + (line->folded[length] == ' ');
  return (Fence){ length >= 3 && strchr (*label, mark) == NULL ? line : NULL, length };
}

static gboolean
closes (Fence open, Fence fence, const char *label)
{
  return open.line != NULL && fence.line != NULL && *label == '\0' && fence.length >= open.length
         && fence.line->folded[0] == open.line->folded[0];
}

static void
report_open_doc_string (Reader *self)
{
  const Line *line = self->doc_string.line;
  g_autofree char *marks = g_strndup (line->folded, self->doc_string.length);

  report (self, line,
          tdad_reason_new (
              N_("this doc string is not closed; end it with %s on a line of its own"), marks));
}

/* Returns whether the line is a fence, or in a doc string. */
static gboolean
read_fenced (Reader *self, const Line *line, gboolean follows_step)
{
  static const char *const gherkin_labels[] = { "", "gherkin", "feature", "cucumber", NULL };
  const char *label = NULL;
  Fence fence = read_fence (line, &label);

  if (closes (self->doc_string, fence, label)) {
    self->doc_string.line = NULL;
  } else if (self->doc_string.line != NULL) {
    /* Else the next doc string's start would close it, and hide the scenarios between the two. */
    if (line->indent < self->doc_string.line->indent && self->draft != NULL
        && line->indent == self->draft->indent
        && tdad_gherkin_line_read_heading (line, self->language).opens_scenario)
      report_open_doc_string (self);
  } else if (fence.line == NULL
             || (line->folded[0] == '"' && self->section == IN_PROSE && !follows_step)) {
    return FALSE;
  } else if (closes (self->code_block, fence, label)
             && line->indent <= self->code_block.line->indent) {
    self->code_block.line = NULL;
    /* The scenario stays open only for examples, which may have a block of their own. */
    begin_section (self, self->section == BEFORE_STEPS ? BEFORE_STEPS : IN_PROSE, self->draft);
  } else if (line->folded[0] == '`' && !follows_step && self->code_block.line == NULL
             && g_strv_contains (gherkin_labels, label)) {
    self->code_block = fence;
    self->has_code_block = TRUE;
  } else {
    self->doc_string = fence;
  }
  return TRUE;
}

static void
read_line (Reader *self, const Line *line)
{
  gboolean follows_step = self->follows_step;
  char first = line->folded[0];
  gboolean follows_tags = self->follows_tags;

  self->follows_step = self->follows_tags = FALSE;
  if (read_fenced (self, line, follows_step) || read_heading (self, line))
    return;
  if (first == '@' || (first == '#' && !is_in_markdown (self))) {
    self->follows_step = follows_step;
    self->follows_tags = first == '@' ? line->bare[0] == '\0' : follows_tags;
    return;
  }

  TdadKeyword keyword
      = first != '#' ? tdad_gherkin_line_read_step (line, self->language) : TDAD_KEYWORD_NONE;
  if (self->first_text == NULL)
    self->first_text = line;
  if (follows_tags && self->has_plain_heading && keyword == TDAD_KEYWORD_NONE)
    report (self, line,
            tdad_reason_new (N_("tags belong above a heading such as “Scenario: NAME”, but this "
                                "line is none")));
  if (first == '|')
    read_row (self, line);
  else if (keyword != TDAD_KEYWORD_NONE
           && (self->section != IN_PROSE || !g_ascii_islower (line->text[0])))
    read_step (self, line, keyword);
  else
    read_text (self, line);
}

/* The whole spec */

/* The header is a comment above all else, in the file or in its first block of code. */
static const TdadGherkinLanguage *
choose_language (Reader *self, GArray *lines)
{
  const TdadGherkinLanguage *language = NULL;
  gboolean is_at_top = TRUE;
  gboolean has_fence = FALSE;

  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index (lines, Line, i);
    const char *rest = g_str_has_prefix (line->bare, "language") ? line->bare + 8 : "";

    rest += *rest == ' ';
    if (is_at_top && line->folded[0] == '#' && rest[0] == ':' && rest[1] != '\0') {
      const char *code = rest + 1 + (rest[1] == ' ');

      if (!tdad_gherkin_language_find (code, &language))
        report (self, line,
                tdad_reason_new (N_("“%s” is not the code of one of Cucumber's languages, such as "
                                    "“de” or “zh-CN”"),
                                 code));
      break;
    }
    if (!has_fence && line->indent == 0 && g_str_has_prefix (line->folded, "```"))
      is_at_top = has_fence = TRUE;
    else if (line->folded[0] != '#')
      is_at_top = FALSE;
  }
  return language != NULL ? language : tdad_gherkin_lines_guess_language (lines);
}

/* Without steps, `Example:` may be prose, and `## Scenario:` a comment or the caption of a block.
 */
static void
drop_prose (Reader *self)
{
  g_autoptr (GPtrArray) all = g_steal_pointer (&self->drafts);
  gboolean has_plain = FALSE;
  gboolean has_heading = FALSE;

  for (guint i = 0; i < all->len; i++) {
    const Draft *draft = all->pdata[i];

    has_heading |= draft->is_markdown_heading;
    has_plain |= !draft->is_markdown_heading && (draft->has_steps || !draft->is_example);
  }

  gboolean is_markdown = self->has_code_block || (has_heading && !has_plain);
  self->drafts = g_ptr_array_new_with_free_func (free_draft);
  g_ptr_array_set_free_func (all, NULL);
  for (guint i = 0; i < all->len; i++) {
    Draft *draft = all->pdata[i];
    gboolean may_be_prose
        = draft->is_markdown_heading
              ? has_plain || draft->may_be_comment
              : draft->is_example
                    && (!draft->is_exact || (is_markdown && !draft->is_in_code_block));

    if (may_be_prose && !draft->has_steps && draft->scenario.rows->len == 0)
      free_draft (draft);
    else
      g_ptr_array_add (self->drafts, draft);
  }
}

static void
check_end (Reader *self)
{
  for (guint i = 0; i < self->drafts->len; i++) {
    const Draft *draft = self->drafts->pdata[i];

    if (draft->unheaded_table != NULL && !draft->has_examples)
      report (self, draft->unheaded_table,
              tdad_reason_new (N_("this table fills the scenario's placeholders, so it needs "
                                  "“Examples:” above it")));
  }
  if (self->doc_string.line != NULL)
    report_open_doc_string (self);
  if (self->drafts->len == 0 && self->first_text != NULL)
    report (self, self->first_text,
            tdad_reason_new (N_("there is text, but no scenario; begin each with "
                                "“Scenario: NAME”")));
}

TdadGherkin *
tdad_gherkin_parse (const char *text)
{
  TdadGherkin *self = g_new0 (TdadGherkin, 1);
  g_autoptr (GArray) lines = tdad_gherkin_lines_split (text != NULL ? text : "");
  g_autoptr (GHashTable) placeholders = tdad_text_set_new ();
  Reader reader
      = { .drafts = g_ptr_array_new_with_free_func (free_draft), .placeholders = placeholders };

  reader.language = choose_language (&reader, lines);
  for (guint i = 0; i < lines->len; i++)
    read_line (&reader, &g_array_index (lines, Line, i));
  end_section (&reader);
  drop_prose (&reader);
  check_end (&reader);
  g_strfreev (reader.columns);
  self->scenarios = reader.drafts;
  self->problem = reader.problem;
  return self;
}

void
tdad_gherkin_free (TdadGherkin *self)
{
  g_ptr_array_unref (self->scenarios);
  g_free (self->problem);
  g_free (self);
}

GStrv
tdad_gherkin_dup_names (const TdadGherkin *self)
{
  GStrv names = g_new0 (char *, self->scenarios->len + 1);

  for (guint i = 0; i < self->scenarios->len; i++)
    names[i] = g_strdup (((TdadScenario *)self->scenarios->pdata[i])->name);
  return names;
}

guint
tdad_gherkin_count_needed_tests (const TdadGherkin *self)
{
  guint count = 0;

  for (guint i = 0; i < self->scenarios->len; i++)
    count += MAX (1, ((TdadScenario *)self->scenarios->pdata[i])->rows->len);
  return count;
}
