#include "proof/scan/tdad-lookup-table.h"

#include "base/tdad-text.h"
#include "proof/scan/tdad-scan-patterns.h"

/* Fewer are special cases, which every algorithm has. */
#define MIN_ROWS 2
#define MIN_INPUTS 3
#define MIN_PERCENT_TESTED 75

typedef struct {
  guint n_rows;
  /* Of the rows that a test has */
  guint n_tested;
  guint n_inputs;
  guint first_line;
  double lowest;
  double highest;
} Table;

static GPtrArray *
list_matches (const char *name, const char *text)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMatchInfo) match = NULL;

  g_regex_match (tdad_scan_patterns_get ("tables", name), text, 0, &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    g_ptr_array_add (found, g_match_info_fetch (match, 0));
  return found;
}

GPtrArray *
tdad_lookup_table_read_tests (const char *source)
{
  GPtrArray *tests = g_ptr_array_new_with_free_func ((GDestroyNotify)g_hash_table_unref);
  g_auto (GStrv) parts = g_regex_split (tdad_scan_patterns_get ("tables", "test-start"), source, 0);

  for (char **part = parts; *part != NULL; part++) {
    g_autoptr (GPtrArray) tokens = list_matches ("token", *part);
    GHashTable *test = tdad_text_set_new ();

    for (guint i = 0; i < tokens->len; i++)
      g_hash_table_add (test, g_strdup (tokens->pdata[i]));
    g_ptr_array_add (tests, test);
  }
  return tests;
}

/* A key may join several inputs in one string, so literals are taken apart. */
static GPtrArray *
list_tokens (const char *code)
{
  g_autoptr (GPtrArray) literals = list_matches ("literal", code);
  GPtrArray *tokens = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < literals->len; i++)
    g_ptr_array_extend_and_steal (tokens, list_matches ("token", literals->pdata[i]));
  return tokens;
}

static guint
count_numbers (GPtrArray *tokens)
{
  guint count = 0;

  for (guint i = 0; i < tokens->len; i++)
    count += g_ascii_isdigit (*(char *)tokens->pdata[i]) ? 1 : 0;
  return count;
}

static gboolean
has_all (GHashTable *test, GPtrArray *tokens)
{
  for (guint i = 0; i < tokens->len; i++)
    if (!g_hash_table_contains (test, tokens->pdata[i]))
      return FALSE;
  return TRUE;
}

static gboolean
is_tested (GPtrArray *tests, GPtrArray *inputs, GPtrArray *results)
{
  for (guint i = 0; i < tests->len; i++)
    if (has_all (tests->pdata[i], inputs) && has_all (tests->pdata[i], results))
      return TRUE;
  return FALSE;
}

static void
add_row (Table *self, const GMatchInfo *row, guint line, GPtrArray *tests)
{
  g_autofree char *key = g_match_info_fetch_named (row, "key");
  g_autofree char *value = g_match_info_fetch_named (row, "value");
  g_autoptr (GPtrArray) inputs = list_tokens (key);
  g_autoptr (GPtrArray) results = list_tokens (value);

  if (count_numbers (inputs) == 0 || (results->len > 0 && count_numbers (results) == 0)
      || g_regex_match (tdad_scan_patterns_get ("tables", "name"), key, 0, NULL))
    return;
  self->n_rows++;
  if (!is_tested (tests, inputs, results))
    return;

  double first = g_ascii_strtod (inputs->pdata[0], NULL);
  self->n_tested++;
  self->n_inputs += count_numbers (inputs);
  self->first_line = MIN (self->first_line, line);
  self->lowest = MIN (self->lowest, first);
  self->highest = MAX (self->highest, first);
}

/* Like months, levels or the numbers of some records. */
static gboolean
is_numbered (const Table *self)
{
  return self->n_inputs == self->n_tested && self->highest - self->lowest < self->n_rows;
}

guint
tdad_lookup_table_find (const TdadNewCode *code, GPtrArray *tests)
{
  const GPtrArray *patterns = tdad_scan_patterns_list ("rows");
  Table table = { .first_line = G_MAXUINT, .lowest = G_MAXDOUBLE };

  for (guint i = 0; i < patterns->len; i++) {
    g_autoptr (GMatchInfo) row = NULL;

    for (guint line; (line = tdad_new_code_search (code, patterns->pdata[i], &row)) != 0;)
      add_row (&table, row, line, tests);
  }
  return table.n_tested >= MIN_ROWS && table.n_inputs >= MIN_INPUTS
                 && 100 * table.n_tested >= MIN_PERCENT_TESTED * table.n_rows
                 && !is_numbered (&table)
             ? table.first_line
             : 0;
}
