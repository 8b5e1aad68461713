#include "stack/tdad-test-additions.h"

#include "base/tdad-text.h"
#include "stack/tdad-language.h"
#include "stack/tdad-outline.h"

/* Wherever these stand, they can switch off or rig the file's other tests. */
#define SWITCHES                                                                                   \
  "\\.only\\b|\\bonly['\"]?\\s*:\\s*true|\\bf(it|describe)\\s*\\(|//\\s*(go:build|\\+build)"       \
  "|\\b(pytestmark|autouse|TestMain|importorskip|allow_module_level)\\b"                           \
  "|\\b(process|sys|os|pytest)\\._?[Ee]xit\\b|\\b(vi|jest)\\.(mock|doMock)\\b|\\bmock\\.module\\b" \
  "|\\bexpect\\.extend\\b|#\\s*!\\s*\\[\\s*cfg|#\\s*\\[\\s*macro_use|\\bprocess::exit\\b"

/* These match the shape of a statement; see tdad_outline_dup_shape(). */
#define IMPORT "^(import |use |from .* import |(const|let|var) .* = (require|await import) \\()"
#define TEST                                                                                       \
  "^(await )?((RSpec \\. )?(it|test|specify|describe|suite|context)|t(?= \\.))"                    \
  "( \\. (each|for|concurrent|sequential|serial|describe|test|Run))* [(\"]"
#define LOOP "^for |\\. forEach \\($"
#define ASSERTION "^(await )?((self|t|require|chai) \\. )?(expect|assert)\\w* |\\. should\\b"
#define DEFINITION                                                                                 \
  "^(?:[@#] .*? )?(?:(?:export|async|pub|public|private|static) )*"                                \
  "(?:(?:def|class|func|fn|fun|function|const|let|var|type|interface|void|struct|enum|trait|mod) " \
  "(\\w+)|(\\w+)(?= = ))"
#define HOOK_NAME "(?i)^(set_?up|tear_?down|init$|pytest_|load_tests|__)"
/* The words of imports, and the names that they take from test runners. */
#define NOT_OF_THE_APP                                                                             \
  "^(\\W.*|import|from|as|const|let|var|await|require|type|assert|strict|expect|should|chai|test"  \
  "|it|describe|suite|(before|after)(Each|All)?|ok|\\w*[eE]qual|vi|jest|pytest|unittest)$"
#define SETS_MEMBER "^\\w+( \\. \\w+| \\[)+ = (?!=)"
#define BLOCK "^[{(]"
#define CALL "^(await )?\\w+( \\. \\w+| \\()* \\($"
#define SHARED_SET_UP "^((before|after)(Each|All)?|use|configure|spyOn|stub\\w*|mock\\w*)$"
#define SNAPSHOT "^exports \\[ = \"$"

typedef struct {
  GHashTable *old_tokens;
  gboolean is_in_test;
  gboolean is_in_assertion;
  gboolean takes_blocks;
} Place;

static gboolean
has_shape (GPtrArray *statement, const char *pattern)
{
  g_autofree char *shape = tdad_outline_dup_shape (statement);

  return g_regex_match_simple (pattern, shape, G_REGEX_RAW, 0);
}

static const char *
get_token (GPtrArray *statement, guint index)
{
  return index < statement->len ? ((TdadOutline *)statement->pdata[index])->token : "";
}

static GHashTable *
collect_tokens (GPtrArray *statement)
{
  GHashTable *tokens = g_hash_table_new (g_str_hash, g_str_equal);

  tdad_outline_collect_tokens (statement, tokens);
  return tokens;
}

static char *
dup_defined_name (GPtrArray *statement)
{
  g_autofree char *shape = tdad_outline_dup_shape (statement);
  g_auto (GStrv) parts = g_regex_split_simple (DEFINITION, shape, G_REGEX_RAW, 0);

  if (g_strv_length (parts) < 2)
    return NULL;
  return g_strdup (parts[1][0] != '\0' ? parts[1] : parts[2]);
}

static gboolean
is_test_name (const char *name)
{
  return name != NULL && g_ascii_strncasecmp (name, "test", strlen ("test")) == 0;
}

/* In Python, a later import takes the place of an earlier one of the same name. */
static gboolean
imports_only_new_names (GPtrArray *statement, GHashTable *allowed, const Place *place)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = statement->len; i > 0 && !g_str_equal (get_token (statement, i - 1), "import");
       i--)
    g_ptr_array_add (names, statement->pdata[i - 1]);

  g_autoptr (GHashTable) tokens = collect_tokens (names);
  g_autoptr (GList) list = g_hash_table_get_keys (tokens);
  for (GList *token = list; token != NULL; token = token->next)
    if (!g_strv_contains ((const char *[]){ ",", "as", NULL }, token->data)
        && (allowed == NULL || !g_hash_table_contains (allowed, token->data))
        && (g_str_equal (token->data, "*")
            || g_hash_table_contains (place->old_tokens, token->data)))
      return FALSE;
  return TRUE;
}

/* The same module must give all the names that it gave, and may give more. */
static gboolean
extends_import (GPtrArray *old, GPtrArray *new, const Place *place)
{
  g_autoptr (GHashTable) had = collect_tokens (old);
  g_autoptr (GHashTable) has = collect_tokens (new);
  g_autoptr (GList) tokens = g_hash_table_get_keys (had);
  gboolean is_python = g_str_equal (get_token (old, 0), "from");

  for (GList *token = tokens; token != NULL; token = token->next)
    if (!g_hash_table_contains (has, token->data))
      return FALSE;
  for (guint i = 0; is_python && !g_str_equal (get_token (old, i), "import"); i++)
    if (!g_str_equal (get_token (old, i), get_token (new, i))
        || g_str_equal (get_token (old, i + 1), "import")
               != g_str_equal (get_token (new, i + 1), "import"))
      return FALSE;
  return has_shape (new, IMPORT)
         && g_hash_table_contains (had, "as") == g_hash_table_contains (has, "as")
         && g_hash_table_contains (had, ":") == g_hash_table_contains (has, ":")
         && (!is_python || imports_only_new_names (new, had, place));
}

static gboolean
is_new_row (GPtrArray *row, const TdadOutline *table, const Place *place)
{
  gboolean has_key = g_str_equal (get_token (row, 1), ":");

  /* A second row with the same key would replace the first. */
  for (guint i = 0; has_key && i < table->statements->len; i++)
    if (g_str_equal (get_token (table->statements->pdata[i], 0), get_token (row, 0)))
      return FALSE;
  if (has_shape (row, "^(\" : )?[{[(]$|^pytest \\. param \\($"))
    return table->token[0] == '[' || (table->token[0] == '{' && table->statements->len > 0);
  /* Inside a test, a plain list is as likely what it expects. */
  return !place->is_in_test && table->token[0] != '(' && table->token[0] != ':'
         && has_shape (row, "^(\"|(- )?\\d.*|\" : .*)$")
         && !g_regex_match_simple ("^\"(skip|todo|fails)$", get_token (row, 0), G_REGEX_RAW, 0);
}

static gboolean
defines_new_name (GPtrArray *statement, const TdadOutline *group, const Place *place)
{
  g_autofree char *name = dup_defined_name (statement);

  if (name == NULL || g_regex_match_simple (HOOK_NAME, name, G_REGEX_RAW, 0))
    return FALSE;
  /* Tests in different classes may share a name. */
  for (guint i = 0; is_test_name (name) && i < group->statements->len; i++) {
    g_autofree char *sibling = dup_defined_name (group->statements->pdata[i]);
    if (g_strcmp0 (sibling, name) == 0)
      return FALSE;
  }
  return is_test_name (name) || !g_hash_table_contains (place->old_tokens, name);
}

static gboolean
loops_over_tests (GPtrArray *statement)
{
  g_autoptr (GHashTable) tokens = collect_tokens (statement);

  return has_shape (statement, LOOP)
         && (g_hash_table_contains (tokens, "it") || g_hash_table_contains (tokens, "test")
             || g_hash_table_contains (tokens, "Run"));
}

/* @group is the old one, which @statement is added to. */
static gboolean
may_add (GPtrArray *statement, const TdadOutline *group, const Place *place)
{
  if (place->is_in_assertion)
    return FALSE;
  /* `assert.equal = …` only looks like an assertion. */
  if (has_shape (statement, SETS_MEMBER))
    return has_shape (statement, SNAPSHOT);
  if (is_new_row (statement, group, place))
    return TRUE;
  if (group->token[0] == '(' || group->token[0] == '[')
    return FALSE;
  if (has_shape (statement, IMPORT))
    return has_shape (statement, "^from ") ? imports_only_new_names (statement, NULL, place)
                                           : !place->is_in_test;
  return has_shape (statement, TEST "|" ASSERTION "|" SNAPSHOT "|^end$|^impl .* \\{$")
         || loops_over_tests (statement) || defines_new_name (statement, group, place);
}

static gboolean holds_all_of (const TdadOutline *old, const TdadOutline *new, const Place *place);

static gboolean
is_same_statement (GPtrArray *old, GPtrArray *new, const Place *outer)
{
  gboolean has_same_tokens = old->len == new->len;
  Place place = *outer;

  for (guint i = 0; has_same_tokens && i < old->len; i++)
    has_same_tokens = g_str_equal (get_token (old, i), get_token (new, i))
                      && (((TdadOutline *)old->pdata[i])->statements == NULL)
                             == (((TdadOutline *)new->pdata[i])->statements == NULL);
  if (has_same_tokens && old->len == 1 && ((TdadOutline *)old->pdata[0])->statements == NULL)
    return TRUE;
  if (has_shape (old, IMPORT))
    return extends_import (old, new, outer);
  if (!has_same_tokens)
    return FALSE;

  g_autofree char *name = dup_defined_name (old);
  gboolean is_test = (has_shape (old, TEST) && !has_shape (old, "describe|suite|context"))
                     || (is_test_name (name) && has_shape (old, "\\b(def|func|fn|fun|void) "));

  place.takes_blocks = FALSE;
  place.is_in_assertion |= has_shape (old, ASSERTION);
  for (guint i = 0; i < old->len; i++) {
    /* Its last group is the test itself. Those before it hold its tables. */
    place.is_in_test = outer->is_in_test || (is_test && i == old->len - 1);
    if (((TdadOutline *)old->pdata[i])->statements != NULL
        && !holds_all_of (old->pdata[i], new->pdata[i], &place))
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_shared_set_up (gpointer token, gpointer value, gpointer data)
{
  return g_regex_match_simple (SHARED_SET_UP, token, G_REGEX_RAW, 0);
}

/* `check('title', () => {…})` */
static gboolean
calls_with_title (GPtrArray *statement)
{
  const TdadOutline *arguments = statement->pdata[statement->len - 1];

  return has_shape (statement, CALL) && arguments->statements->len > 1
         && get_token (arguments->statements->pdata[0], 0)[0] == '"';
}

/* Tests that bring their own imports: in a block, under another name for `test`, or after an import
 * that the file has already. */
static gboolean
is_self_contained (GPtrArray *statement, const TdadOutline *file, const Place *place)
{
  g_autoptr (GHashTable) tokens = collect_tokens (statement);

  for (guint i = 0; has_shape (statement, IMPORT) && i < file->statements->len; i++)
    if (has_shape (file->statements->pdata[i], IMPORT)
        && extends_import (file->statements->pdata[i], statement, place))
      return TRUE;
  return (has_shape (statement, BLOCK) || calls_with_title (statement))
         && g_hash_table_find (tokens, is_shared_set_up, NULL) == NULL;
}

static gboolean
holds_all_of (const TdadOutline *old, const TdadOutline *new, const Place *place)
{
  guint found = 0;

  for (guint i = 0; i < new->statements->len; i++) {
    if (found < old->statements->len
        && is_same_statement (old->statements->pdata[found], new->statements->pdata[i], place))
      found++;
    else if (!may_add (new->statements->pdata[i], old, place)
             && !(place->takes_blocks && is_self_contained (new->statements->pdata[i], old, place)))
      return FALSE;
  }
  return found == old->statements->len;
}

static guint
count_switches (const char *text)
{
  g_autoptr (GRegex) switches = g_regex_new (SWITCHES, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint count = 0;

  for (g_regex_match (switches, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    count++;
  return count;
}

static gboolean
only_gains (const char *path, const char *before, const char *after, gboolean takes_blocks)
{
  g_autofree char *old_text = tdad_text_with_lf (tdad_text_skip_bom (before));
  g_autofree char *new_text = tdad_text_with_lf (tdad_text_skip_bom (after));
  g_autoptr (TdadOutline) old = tdad_outline_parse (path, old_text);
  g_autoptr (TdadOutline) new = tdad_outline_parse (path, new_text);
  g_autoptr (GHashTable) old_tokens = g_hash_table_new (g_str_hash, g_str_equal);

  if (old == NULL || new == NULL || count_switches (new_text) > count_switches (old_text))
    return FALSE;
  for (guint i = 0; i < old->statements->len; i++)
    tdad_outline_collect_tokens (old->statements->pdata[i], old_tokens);
  return holds_all_of (old, new,
                       &(Place){ .old_tokens = old_tokens, .takes_blocks = takes_blocks });
}

gboolean
tdad_test_only_gains (const char *path, const char *before, const char *after)
{
  return only_gains (path, before, after, FALSE);
}

static gboolean
has_known_shapes (const char *path)
{
  const TdadLanguage *language = tdad_language_of (path);

  return language != NULL && language->test_titles != NULL;
}

gboolean
tdad_test_only_grows (const char *path, const char *before, const char *after)
{
  if (has_known_shapes (path))
    return only_gains (path, before, after, TRUE);

  g_auto (GStrv) old_lines = g_strsplit_set (tdad_text_skip_bom (before), "\r\n", -1);
  g_auto (GStrv) new_lines = g_strsplit_set (tdad_text_skip_bom (after), "\r\n", -1);
  char **new = new_lines;

  for (char **old = old_lines; *old != NULL; old++) {
    if (**old == '\0')
      continue;
    while (*new != NULL && !g_str_equal (*new, *old))
      new ++;
    if (*new ++== NULL)
      return FALSE;
  }
  return TRUE;
}

/* Returns FALSE if a `*` hides which names there are. */
static gboolean
collect_own_names (const TdadOutline *file, GHashTable *names)
{
  for (guint i = 0; i < file->statements->len; i++) {
    GPtrArray *statement = file->statements->pdata[i];
    g_autofree char *name = dup_defined_name (statement);
    g_autoptr (GHashTable) tokens
        = has_shape (statement, IMPORT) ? collect_tokens (statement) : NULL;
    g_autoptr (GList) list = tokens != NULL ? g_hash_table_get_keys (tokens) : NULL;

    if (has_shape (statement, "^from .* import \\*"))
      return FALSE;
    for (GList *token = list; token != NULL; token = token->next)
      if (!g_regex_match_simple (NOT_OF_THE_APP, token->data, G_REGEX_RAW, 0))
        g_hash_table_add (names, g_strdup (token->data));
    if (tokens == NULL && name != NULL && !is_test_name (name))
      g_hash_table_add (names, g_steal_pointer (&name));
  }
  return TRUE;
}

/* Imports do not count, unless they are in a test. */
static guint
count_uses (const TdadOutline *group, GHashTable *names, gboolean is_top)
{
  guint count = 0;

  for (guint i = 0; i < group->statements->len; i++) {
    GPtrArray *statement = group->statements->pdata[i];

    if (is_top && has_shape (statement, IMPORT))
      continue;
    count += has_shape (statement, "\\b(import|require)\\b");
    for (guint j = 0; j < statement->len; j++) {
      const TdadOutline *node = statement->pdata[j];

      count += node->statements != NULL ? count_uses (node, names, FALSE)
                                        : (guint)g_hash_table_contains (names, node->token);
    }
  }
  return count;
}

gboolean
tdad_test_additions_ignore_imports (const char *path, const char *before, const char *after)
{
  const TdadLanguage *language = tdad_language_of (path);
  g_autoptr (TdadOutline) old = tdad_outline_parse (path, before);
  g_autoptr (TdadOutline) new = tdad_outline_parse (path, after);
  g_autoptr (GHashTable) names = tdad_text_set_new ();

  return (language == &tdad_language_javascript || language == &tdad_language_python) && old != NULL
         && new != NULL &&collect_own_names (new, names)
         && count_uses (new, names, TRUE) == count_uses (old, names, TRUE);
}

gboolean
tdad_text_declares_tests (const char *text)
{
  return g_regex_match_simple ("(^|[;{])\\s*(await )?(test|it|specify)(\\.\\w+)?\\s*\\(\\s*['\"`]"
                               "|^\\s*((async )?def test|#\\[(\\w+::)?test\\]|@Test\\b)",
                               text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}
