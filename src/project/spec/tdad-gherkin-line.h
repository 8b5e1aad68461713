#pragma once
#include "project/spec/tdad-gherkin-language.h"

/* What one line of a spec says by itself, as people and agents type it: with any kind of space,
 * with numbers, and with Markdown's marks. */

typedef struct {
  guint number;
  guint indent;
  char *text;       /* without the space around it; never empty */
  char *folded;     /* see tdad_gherkin_fold() */
  const char *bare; /* in @folded, past any tags, list marks and emphasis */
} TdadGherkinLine;

typedef struct {
  TdadKeyword keyword;
  gboolean opens_scenario; /* or an outline */
  gboolean is_example;     /* the English word, which also begins prose */
  gboolean is_exact;       /* no number, mark or lower case: Cucumber reads it too */
} TdadGherkinHeading;

/* The lines of @text that are not blank, as TdadGherkinLine. */
GArray *tdad_gherkin_lines_split (const char *text);

/* The language that makes sense of the lines that English does not; English if there is none. */
const TdadGherkinLanguage *tdad_gherkin_lines_guess_language (GArray *lines);

TdadGherkinHeading tdad_gherkin_line_read_heading (const TdadGherkinLine *self,
                                                   const TdadGherkinLanguage *language);
TdadKeyword tdad_gherkin_line_read_step (const TdadGherkinLine *self,
                                         const TdadGherkinLanguage *language);

/* Whether a line that is not a heading may be a mistyped one: `Scenaro: Pay`, `Scenario Pay`.
 */
gboolean tdad_gherkin_line_resembles_heading (const TdadGherkinLine *self,
                                              const TdadGherkinLanguage *language);

/* Of a heading: what follows its colon. */
char *tdad_gherkin_line_dup_name (const TdadGherkinLine *self);

/* Of a table's row. */
GStrv tdad_gherkin_line_dup_cells (const TdadGherkinLine *self);
