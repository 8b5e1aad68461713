#pragma once
#include <glib.h>

/* Gherkin's keywords in each of Cucumber's languages, from resources/gherkin/keywords.txt. */

/* In the order of that file's columns. */
typedef enum {
  TDAD_KEYWORD_NONE,
  TDAD_KEYWORD_FEATURE,
  TDAD_KEYWORD_RULE,
  TDAD_KEYWORD_BACKGROUND,
  TDAD_KEYWORD_SCENARIO,
  TDAD_KEYWORD_OUTLINE,
  TDAD_KEYWORD_EXAMPLES,
  TDAD_KEYWORD_GIVEN,
  TDAD_KEYWORD_WHEN,
  TDAD_KEYWORD_THEN,
  TDAD_KEYWORD_AND,
  TDAD_N_KEYWORDS,
} TdadKeyword;

typedef struct TdadGherkinLanguage TdadGherkinLanguage;

/* Languages are never freed. The list ends with NULL. */
const TdadGherkinLanguage *const *tdad_gherkin_language_list (void);
const TdadGherkinLanguage *tdad_gherkin_language_get_english (void);

/* Whether @code, which is folded, names a language. A region, as in `pt-br`, may be added. If one
 * is missing, as in `zh`, @language becomes NULL. */
gboolean tdad_gherkin_language_find (const char *code, const TdadGherkinLanguage **language);

/* The longest keyword that @folded begins with, of a heading or of a step, and the text after it.
 * English counts in every language, since agents often keep its keywords under another's header. */
TdadKeyword tdad_gherkin_language_match_heading (const TdadGherkinLanguage *self,
                                                 const char *folded, const char **rest);
TdadKeyword tdad_gherkin_language_match_step (const TdadGherkinLanguage *self, const char *folded);

/* Text as keywords are compared: one case, one width, single spaces, and nothing invisible. */
char *tdad_gherkin_fold (const char *text, gssize length);

/* Any kind of space, or a character without width. */
gboolean tdad_gherkin_is_blank (gunichar c);
