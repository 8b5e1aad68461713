#pragma once
#include <glib.h>

/* Reads which scenarios a spec has. It accepts more than Cucumber does, and Gherkin in Markdown
 * too. Where it cannot tell what is meant, and a scenario or an example row could be lost, it names
 * the problem. */

typedef struct {
  char *name; /* may be empty */
  guint line;
  GPtrArray *rows; /* for each example row, the name with that row's values in it */
} TdadScenario;

typedef struct {
  GPtrArray *scenarios; /* TdadScenario, in order; with a problem, some may be missing */
  char *problem;        /* a reason that names the first line which cannot be read, or NULL */
} TdadGherkin;

/* Never fails. @text may be NULL. */
TdadGherkin *tdad_gherkin_parse (const char *text);
void tdad_gherkin_free (TdadGherkin *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGherkin, tdad_gherkin_free)

GStrv tdad_gherkin_dup_names (const TdadGherkin *self);

/* One for each scenario, and for an outline one for each row. */
guint tdad_gherkin_count_needed_tests (const TdadGherkin *self);

/* The next `<placeholder>`, or the end of @text. The `<` in "a < b" opens none. */
const char *tdad_gherkin_find_placeholder (const char *text);
