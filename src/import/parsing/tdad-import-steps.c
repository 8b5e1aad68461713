#include "import/parsing/tdad-import-steps.h"

#include "import/parsing/tdad-import-pattern.h"

#define WORDS "given|when|then|and|but|if|while|where"
#define NOT_IN_WORD "(?![A-Za-z0-9'’/-])"
#define FIRST_KEYWORD "(?i)^[*_]{0,2}(" WORDS ")(?![A-Za-z0-9'’/-]|_[a-z]):?[*_]{0,2}:?"

/* Within a sentence, a keyword is bold, in capitals, or follows a comma. Code is skipped. */
#define LATER_KEYWORD                                                                              \
  "`[^`]*`(*SKIP)(*FAIL)|(?|\\*\\*((?i)" WORDS "):?\\*\\*:?"                                       \
  "|(?<![A-Za-z0-9_])(WHEN|THEN|When|Then)(?![A-Za-z0-9_/])|[,;，、] ?(when|then)" NOT_IN_WORD ")"
#define PLAIN_KEYWORD "`[^`]*`(*SKIP)(*FAIL)| (when|then) "

/* Without THEN, the outcome begins with the subject of SHALL. Other languages keep only the THE. */
#define BEFORE_SHALL "^(.*?)(?<![A-Za-z])(?:SHALL|shall|MUST|(?<=THE ))(?![A-Za-z])"
#define MOST_CONDITION_BYTES 4096

static void
free_step (gpointer data)
{
  TdadImportStep *step = data;

  g_free (step->text);
  if (step->detail != NULL)
    g_string_free (step->detail, TRUE);
  g_free (step);
}

GPtrArray *
tdad_import_steps_new (void)
{
  return g_ptr_array_new_with_free_func (free_step);
}

void
tdad_import_steps_add (GPtrArray *steps, TdadClause clause, const char *text)
{
  TdadImportStep step = { clause, g_strstrip (g_strdup (text)), NULL };

  g_ptr_array_add (steps, g_memdup2 (&step, sizeof step));
}

static TdadClause
find_clause (const char *word)
{
  static const struct {
    const char *word;
    TdadClause clause;
  } keywords[] = {
    { "given", TDAD_CLAUSE_GIVEN }, { "while", TDAD_CLAUSE_GIVEN }, { "where", TDAD_CLAUSE_GIVEN },
    { "when", TDAD_CLAUSE_WHEN },   { "if", TDAD_CLAUSE_WHEN },     { "then", TDAD_CLAUSE_THEN },
    { "and", TDAD_CLAUSE_AND },     { "but", TDAD_CLAUSE_BUT },
  };

  for (guint i = 0; word != NULL && i < G_N_ELEMENTS (keywords); i++)
    if (g_ascii_strcasecmp (word, keywords[i].word) == 0)
      return keywords[i].clause;
  return TDAD_CLAUSE_NONE;
}

TdadClause
tdad_import_read_clause (const char *text)
{
  g_autofree char *word = tdad_import_capture (FIRST_KEYWORD, text);

  return find_clause (word);
}

/* Adds the text from @start to @end, without the comma that parted it from the next step. */
static void
add_part (GPtrArray *steps, TdadClause clause, const char *start, const char *end)
{
  g_autofree char *part = g_strndup (start, end - start);
  g_autofree char *text = tdad_import_replace ("[,;，、]\\s*$", part, "");

  tdad_import_steps_add (steps, clause, *end != '\0' ? text : part);
}

static const char *
find_outcome (const char *text)
{
  g_autofree char *before = tdad_import_capture (BEFORE_SHALL, text);
  static const char *const subjects[] = {
    "^(.*[^A-Za-z])THE\\b",
    "^(.*[,，、] ?)the ",
    "^(.*[,，、])\\D",
    "^(.*\\S )the [^,]{1,40}$",
  };

  for (guint i = 0;
       before != NULL && strlen (before) < MOST_CONDITION_BYTES && i < G_N_ELEMENTS (subjects);
       i++) {
    g_autofree char *condition = tdad_import_capture (subjects[i], before);

    if (condition != NULL)
      return text + strlen (condition);
  }
  return NULL;
}

/* Returns whether the steps reach an outcome. */
static gboolean
split_at (GPtrArray *steps, TdadClause clause, const char *text, const char *pattern)
{
  g_autoptr (GMatchInfo) match = NULL;
  TdadClause reached = clause;
  const char *rest = text;

  g_regex_match (tdad_import_get_regex (pattern), text, 0, &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_autofree char *word = g_match_info_fetch (match, 1);
    TdadClause next = find_clause (word);
    int start = 0, end = 0;

    g_match_info_fetch_pos (match, 0, &start, &end);
    /* `Then it is red, when …` goes on with its sentence. */
    if (next <= reached && text[start] != '*')
      continue;
    add_part (steps, clause, rest, text + start);
    clause = next;
    reached = next <= TDAD_CLAUSE_THEN ? next : reached;
    rest = text + end;
  }

  const char *outcome = reached < TDAD_CLAUSE_THEN ? find_outcome (rest) : NULL;
  if (outcome != NULL)
    add_part (steps, clause, rest, outcome);
  tdad_import_steps_add (steps, outcome != NULL ? TDAD_CLAUSE_THEN : clause,
                         outcome != NULL ? outcome : rest);
  return outcome != NULL || reached >= TDAD_CLAUSE_THEN;
}

void
tdad_import_steps_split (GPtrArray *steps, const char *text)
{
  g_autofree char *rest = tdad_import_replace (FIRST_KEYWORD, text, "");
  g_autoptr (GPtrArray) marked = tdad_import_steps_new ();
  g_autoptr (GPtrArray) plain = tdad_import_steps_new ();
  TdadClause clause = tdad_import_read_clause (text);

  /* Unmarked keywords count only if the first is unmarked too, and nothing else ends the sentence.
   */
  gboolean is_plain = !split_at (marked, clause, rest, LATER_KEYWORD) && g_ascii_isalpha (text[0])
                      && split_at (plain, clause, rest, PLAIN_KEYWORD);
  g_ptr_array_extend_and_steal (steps,
                                is_plain ? g_steal_pointer (&plain) : g_steal_pointer (&marked));
}
