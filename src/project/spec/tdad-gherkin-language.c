#include "project/spec/tdad-gherkin-language.h"

#include "base/tdad-file.h"
#include <string.h>

#define KEYWORDS_FILE "resources/gherkin/keywords.txt"
#define RIGHT_QUOTE 0x2019

struct TdadGherkinLanguage {
  char *code;
  GStrv keywords[TDAD_N_KEYWORDS]; /* folded */
};

gboolean
tdad_gherkin_is_blank (gunichar c)
{
  return c < 0x80 ? c <= ' ' : g_unichar_isspace (c) || g_unichar_type (c) == G_UNICODE_FORMAT;
}

static char *
dup_plain (const char *text, gssize length)
{
  g_autofree char *copy = length < 0 ? g_strdup (text) : g_strndup (text, length);

  if (g_str_is_ascii (copy))
    return g_steal_pointer (&copy);

  g_autofree char *normal = g_utf8_normalize (copy, -1, G_NORMALIZE_NFKC);
  return g_utf8_casefold (normal, -1);
}

/* Works in place, since the text only shrinks. `status` passes every line of every spec through it.
 */
char *
tdad_gherkin_fold (const char *text, gssize length)
{
  char *folded = dup_plain (text, length);
  char *end = folded;
  gboolean needs_space = FALSE;

  for (const char *p = folded; *p != '\0';) {
    gunichar c = (guchar)*p < 0x80 ? (guchar)*p : g_utf8_get_char (p);

    p = c < 0x80 ? p + 1 : g_utf8_next_char (p);
    if (tdad_gherkin_is_blank (c)) {
      needs_space |= end > folded && (c < 0x80 || g_unichar_type (c) != G_UNICODE_FORMAT);
      continue;
    }
    if (needs_space)
      *end++ = ' ';
    needs_space = FALSE;
    if (c < 0x80)
      *end++ = g_ascii_tolower ((char)c);
    else
      end += g_unichar_to_utf8 (c == RIGHT_QUOTE ? '\'' : c, end);
  }
  *end = '\0';
  return folded;
}

/* Reads the next language, and moves @text past it. NULL at the end. */
static TdadGherkinLanguage *
read_language (const char **text)
{
  while (**text == '#' || **text == '\n')
    *text = strchr (*text, '\n') + 1;
  if (**text == '\0')
    return NULL;

  const char *end = strchr (*text, '\n');
  g_autofree char *line = tdad_gherkin_fold (*text, end - *text);
  g_auto (GStrv) columns = g_strsplit (line, "|", -1);
  TdadGherkinLanguage *self = g_new0 (TdadGherkinLanguage, 1);

  g_assert (g_strv_length (columns) == TDAD_N_KEYWORDS);
  self->code = g_strdup (columns[0]);
  for (TdadKeyword kind = TDAD_KEYWORD_FEATURE; kind < TDAD_N_KEYWORDS; kind++)
    self->keywords[kind] = g_strsplit (columns[kind], ";", -1);
  *text = end + 1;
  return self;
}

/* English is read on its own, since most specs never need the list of all languages. */
const TdadGherkinLanguage *
tdad_gherkin_language_get_english (void)
{
  static TdadGherkinLanguage *english;

  if (g_once_init_enter (&english)) {
    const char *text = tdad_resource_get_text (KEYWORDS_FILE);

    g_once_init_leave (&english, read_language (&text));
  }
  return english;
}

const TdadGherkinLanguage *const *
tdad_gherkin_language_list (void)
{
  static GPtrArray *languages;

  if (g_once_init_enter (&languages)) {
    const char *text = tdad_resource_get_text (KEYWORDS_FILE);
    GPtrArray *all = g_ptr_array_new_null_terminated (1, NULL, TRUE);

    for (TdadGherkinLanguage *next; (next = read_language (&text)) != NULL;)
      g_ptr_array_add (all, next);
    g_once_init_leave (&languages, all);
  }
  return (const TdadGherkinLanguage *const *)languages->pdata;
}

gboolean
tdad_gherkin_language_find (const char *code, const TdadGherkinLanguage **language)
{
  g_autofree char *whole = g_strdelimit (g_strdup (code), "_", '-');
  g_autofree char *base = g_strndup (whole, strcspn (whole, "-"));
  g_autofree char *prefix = g_strconcat (base, "-", NULL);
  gboolean has_country = strlen (whole) == strlen (base) + strlen ("-br");
  gboolean has_regions = FALSE;

  *language = NULL;
  for (const TdadGherkinLanguage *const *each = tdad_gherkin_language_list (); *each; each++) {
    if (g_str_equal ((*each)->code, whole)
        || (*language == NULL && has_country && g_str_equal ((*each)->code, base)))
      *language = *each;
    has_regions |= g_str_has_prefix ((*each)->code, prefix);
  }
  return *language != NULL || has_regions;
}

/* Chinese, Japanese and Korean need no space after a keyword, nor does French after `qu'`. */
static gboolean
ends_word (const char *end)
{
  gunichar last = g_utf8_get_char (g_utf8_prev_char (end));

  return !g_unichar_isalpha (g_utf8_get_char (end)) || last == '\'' || g_unichar_iswide (last);
}

static TdadKeyword
match (const TdadGherkinLanguage *self, TdadKeyword first, TdadKeyword last, const char *text,
       const char **rest)
{
  const TdadGherkinLanguage *languages[] = { tdad_gherkin_language_get_english (), self };
  TdadKeyword found = TDAD_KEYWORD_NONE;

  *rest = text;
  for (guint i = 0; i < (self == languages[0] ? 1 : 2); i++) {
    for (TdadKeyword kind = first; kind <= last; kind++) {
      for (GStrv word = languages[i]->keywords[kind]; *word != NULL; word++) {
        if (**word != *text || !g_str_has_prefix (text, *word))
          continue;

        const char *end = text + strlen (*word);
        if (end > *rest && ends_word (end)) {
          found = kind;
          *rest = end;
        }
      }
    }
  }
  return found;
}

TdadKeyword
tdad_gherkin_language_match_heading (const TdadGherkinLanguage *self, const char *folded,
                                     const char **rest)
{
  return match (self, TDAD_KEYWORD_FEATURE, TDAD_KEYWORD_EXAMPLES, folded, rest);
}

TdadKeyword
tdad_gherkin_language_match_step (const TdadGherkinLanguage *self, const char *folded)
{
  const char *rest = NULL;

  return match (self, TDAD_KEYWORD_GIVEN, TDAD_KEYWORD_AND, folded, &rest);
}
