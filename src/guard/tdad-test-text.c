#include "guard/tdad-test-text.h"

#include "base/tdad-text.h"
#include "stack/tdad-language.h"

#define MAX_QUOTE_CHARS 100

#define COMMENTS "^\\s*(//|#(?!\\[)).*$|^\\s*/\\*(?s:.*?)\\*/"
#define SOURCE_NAME "\\.([cm]?[jt]sx?|vue|svelte|py|go|rb|rs|java)['\"`]"
#define NOT_SOURCE "(?i)fixture|testdata|snapshot|te?mp(?!l)|dist\\b|build\\b|out(put|Dir|\\b)"
/* A call, whose arguments may hold further brackets. */
#define READ_CALL                                                                                  \
  "\\b(readFileSync|readFile|readTextFile|ReadFile|(?<!\\.)open)\\s*(\\(([^()]++|(?2))*\\))"       \
  "|^.*\\.read_text\\("
#define READS_ITSELF                                                                               \
  "\\bgetsource(lines)?\\(.*|['\"][^'\"\\n]*\\.([jt]sx?|vue|svelte)\\?raw['\"]"                    \
  "|\\w+\\.toString\\(\\).*(toContain|toMatch|includes)\\(.{0,3}(function|return|async|=>).*"      \
  "|open\\(\\w+\\.__file__.*"

static char *
dup_code (const char *text)
{
  g_autoptr (GRegex) comments = g_regex_new (COMMENTS, G_REGEX_MULTILINE, 0, NULL);
  char *code = text != NULL ? g_regex_replace_literal (comments, text, -1, 0, "", 0, NULL) : NULL;

  return code != NULL ? code : g_strdup ("");
}

static GPtrArray *
find_all (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_ptr_array_add (found, g_match_info_fetch (match, 0));
  return found;
}

GHashTable *
tdad_test_text_list_titles (const char *path, const char *text)
{
  const TdadLanguage *language = tdad_language_of (path);
  const char *pattern = language != NULL ? language->test_titles : NULL;
  GHashTable *titles = tdad_text_set_new ();

  if (pattern == NULL || text == NULL)
    return titles;

  g_autofree char *code = dup_code (text);
  g_autoptr (GPtrArray) found = find_all (pattern, code);
  for (guint i = 0; i < found->len; i++)
    g_hash_table_add (titles, g_strdup (found->pdata[i]));
  return titles;
}

static gboolean
names_source (const char *code)
{
  return g_regex_match_simple (SOURCE_NAME, code, 0, 0)
         && !g_regex_match_simple (NOT_SOURCE, code, 0, 0);
}

/* The file may be named in the call, or where a variable in it is set. */
static gboolean
reads_source (const char *call, GPtrArray *assignments)
{
  if (names_source (call))
    return TRUE;
  for (guint i = 0; i < assignments->len; i++) {
    const char *assignment = assignments->pdata[i];
    g_autofree char *use = g_strdup_printf ("(?<![\\w'\"/.])%.*s\\b",
                                            (int)strcspn (assignment, " \t:="), assignment);

    if (names_source (assignment) && g_regex_match_simple (use, call, 0, 0))
      return TRUE;
  }
  return FALSE;
}

char *
tdad_test_text_find_structural (const char *text)
{
  g_autofree char *code = dup_code (text);
  g_autoptr (GPtrArray) plain = find_all (READS_ITSELF, code);
  g_autoptr (GPtrArray) calls = find_all (READ_CALL, code);
  g_autoptr (GPtrArray) assignments = find_all (
      "^\\s*(?:(?:const|let|var) )?\\K\\w+\\s*:?=(?!\\s*(require|await import)\\().*", code);

  if (plain->len > 0)
    return tdad_text_to_line (plain->pdata[0], MAX_QUOTE_CHARS);
  for (guint i = 0; i < calls->len; i++)
    if (reads_source (calls->pdata[i], assignments))
      return tdad_text_to_line (calls->pdata[i], MAX_QUOTE_CHARS);
  return NULL;
}
