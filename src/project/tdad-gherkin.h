#pragma once
#include <glib.h>

typedef struct {
  GStrv scenarios;        /* their names, in order; an outline counts once */
  char *unknown_language; /* a `# language:` that we cannot read, so no scenarios; else NULL */
} TdadGherkin;

/* Never fails: text that is not Gherkin has no scenarios. */
TdadGherkin *tdad_gherkin_parse (const char *text);
void tdad_gherkin_free (TdadGherkin *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGherkin, tdad_gherkin_free)

/* Whether the title contains the scenario's name, ignoring case, punctuation and tags such as
 * `[UI-001]`. An outline's `<placeholder>` stands for any words. */
gboolean tdad_gherkin_title_matches (const char *test_title, const char *scenario);

/* Whether the test belongs to the scenario at @index. A title that also has a longer scenario's
 * name, of which this one's is a part, belongs to that one only. */
gboolean tdad_gherkin_test_belongs_to (const TdadGherkin *self, const char *test_title,
                                       guint index);
