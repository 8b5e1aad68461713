#include "project/spec/tdad-scenario-match.h"

#include "base/tdad-text.h"
#include "project/spec/tdad-title-index.h"
#include <glib/gi18n.h>
#include <string.h>

/* Reports cut long titles short, so only the start of a long name can be looked for. */
#define MAX_NAME_CHARS 250
#define LISTED_NAME_CHARS 70

typedef struct Pattern Pattern;

/* What needs one test: a scenario, or a row of an outline. */
typedef struct {
  guint scenario;
  TdadTitle *name;
  Pattern *outline;  /* NULL unless the scenario's name has placeholders */
  gboolean has_twin; /* another has the same name */
  gboolean is_tested;
  gboolean is_guessed; /* its test may as well be for another row */
} Case;

/* Cases that a title cannot tell apart. Tests take them in order. */
typedef struct {
  GPtrArray *cases;
  guint next;
} Queue;

/* A name with gaps, which any words may fill. */
struct Pattern {
  GStrv parts;
  gsize length; /* of all parts */
  gboolean is_for_identifiers;
  Queue *queue;
};

/* The names and patterns that one run of letters in a title can match. */
typedef struct {
  GPtrArray *spellings; /* a Queue for each way in which names with these letters are written */
  gboolean has_shapes;  /* they differ in more than their layers */
  GPtrArray *patterns;  /* those whose longest part they are */
} Entry;

typedef struct {
  GPtrArray *cases;
  TdadTitleIndex *index;
  GHashTable *patterns; /* by their parts; it owns them */
  Queue *wordless;      /* cases whose names have no letters */
} Matcher;

/* The best that a test's title has found so far. */
typedef struct {
  TdadTitle *title;
  guint depth;
  gsize length;
  Entry *entry;     /* of a whole name, with… */
  Queue *spelling;  /* …the spelling that it has, if it has one of them */
  Pattern *pattern; /* or else this */
} Claim;

/* Queues */

static Queue *
queue_new (void)
{
  Queue *self = g_new0 (Queue, 1);

  self->cases = g_ptr_array_new ();
  return self;
}

static void
queue_free (gpointer data)
{
  g_ptr_array_unref (((Queue *)data)->cases);
  g_free (data);
}

static Case *
queue_get_first (const Queue *self)
{
  return self->cases->pdata[0];
}

static Case *
queue_get_untested (Queue *self)
{
  while (self->next < self->cases->len && ((Case *)self->cases->pdata[self->next])->is_tested)
    self->next++;
  return self->next < self->cases->len ? self->cases->pdata[self->next] : NULL;
}

/* Indexing the spec */

static void
free_case (gpointer data)
{
  tdad_title_free (((Case *)data)->name);
  g_free (data);
}

static void
free_pattern (gpointer data)
{
  Pattern *pattern = data;

  g_strfreev (pattern->parts);
  queue_free (pattern->queue);
  g_free (pattern);
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_ptr_array_unref (entry->spellings);
  g_ptr_array_unref (entry->patterns);
  g_free (entry);
}

static Entry *
ensure_entry (Matcher *self, const char *letters)
{
  Entry **entry = (Entry **)tdad_title_index_ensure (self->index, letters);

  if (*entry == NULL) {
    *entry = g_new0 (Entry, 1);
    (*entry)->spellings = g_ptr_array_new_with_free_func (queue_free);
    (*entry)->patterns = g_ptr_array_new ();
  }
  return *entry;
}

static void
add_spelling (Entry *entry, Case *item)
{
  Queue *queue = NULL;

  for (guint i = 0; queue == NULL && i < entry->spellings->len; i++) {
    Case *other = queue_get_first (entry->spellings->pdata[i]);
    gboolean has_same_shape = g_string_equal (other->name->shape, item->name->shape);

    entry->has_shapes |= !has_same_shape;
    if (has_same_shape && other->name->layer == item->name->layer) {
      queue = entry->spellings->pdata[i];
      item->has_twin = other->has_twin = TRUE;
    }
  }
  if (queue == NULL)
    g_ptr_array_add (entry->spellings, queue = queue_new ());
  g_ptr_array_add (queue->cases, item);
}

/* Takes @parts. NULL if there are none. */
static Pattern *
ensure_pattern (Matcher *self, GStrv parts, gboolean is_for_identifiers)
{
  g_auto (GStrv) owned = parts;
  g_autofree char *joined = g_strjoinv ("*", parts);
  g_autofree char *key = g_strconcat (is_for_identifiers ? "_" : "", joined, NULL);
  Pattern *pattern = g_hash_table_lookup (self->patterns, key);
  const char *longest = "";

  if (pattern != NULL || parts[0] == NULL)
    return pattern;
  pattern = g_new0 (Pattern, 1);
  *pattern = (Pattern){ g_steal_pointer (&owned), 0, is_for_identifiers, queue_new () };
  for (guint i = 0; parts[i] != NULL; i++) {
    pattern->length += strlen (parts[i]);
    longest = strlen (parts[i]) > strlen (longest) ? parts[i] : longest;
  }
  g_ptr_array_add (ensure_entry (self, longest)->patterns, pattern);
  g_hash_table_insert (self->patterns, g_steal_pointer (&key), pattern);
  return pattern;
}

static void
add_parts (GStrvBuilder *parts, const TdadTitle *name, gboolean splits_at_symbols)
{
  for (gsize start = 0, end = 1; end <= name->letters->len; end++) {
    if (end == name->letters->len
        || (splits_at_symbols && (name->marks->str[end] & TDAD_TITLE_SYMBOL_BEFORE))) {
      g_autofree char *part = g_strndup (name->letters->str + start, end - start);

      g_strv_builder_add (parts, g_strchomp (part));
      start = end;
    }
  }
}

/* The runs of letters between its placeholders. */
static GStrv
split_name (const char *name, gboolean splits_at_symbols)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();

  for (const char *start = name; *start != '\0';) {
    const char *end = tdad_gherkin_find_placeholder (start);
    g_autoptr (TdadTitle) part = tdad_title_new (start, end - start);

    add_parts (parts, part, splits_at_symbols);
    start = *end != '\0' ? strchr (end, '>') + 1 : end;
  }
  return g_strv_builder_end (parts);
}

/* A name that is all placeholders would fit any title, so there they must stay as they are. */
static Pattern *
ensure_outline_pattern (Matcher *self, const char *name)
{
  Pattern *pattern = ensure_pattern (self, split_name (name, FALSE), FALSE);

  if (pattern != NULL)
    return pattern;

  g_autoptr (TdadTitle) whole = tdad_title_new (name, -1);
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();
  add_parts (parts, whole, FALSE);
  return ensure_pattern (self, g_strv_builder_end (parts), FALSE);
}

static char *
shorten (const char *name)
{
  if (g_utf8_strlen (name, -1) <= MAX_NAME_CHARS)
    return g_strdup (name);

  const char *end = g_utf8_offset_to_pointer (name, MAX_NAME_CHARS);
  const char *space = g_strrstr_len (name, end - name, " ");
  return g_strndup (name, (space != NULL && space > name ? space : end) - name);
}

static Case *
add_case (Matcher *self, guint scenario, const char *name, Pattern *outline)
{
  g_autofree char *start = shorten (name);
  Case *item = g_new0 (Case, 1);

  *item = (Case){ scenario, tdad_title_new (start, -1), .outline = outline };
  g_ptr_array_add (self->cases, item);
  if (outline != NULL)
    g_ptr_array_add (outline->queue->cases, item);

  const char *letters = item->name->letters->str;
  if (*letters == '\0') {
    g_ptr_array_add (self->wordless->cases, item);
    return item;
  }
  add_spelling (ensure_entry (self, letters), item);

  /* "1,000" may be written "1000". */
  if (strchr (letters, ' ') != NULL) {
    g_auto (GStrv) numbers = g_strsplit (letters, " ", -1);
    g_autofree char *joined = g_strjoinv ("", numbers);
    Pattern *pattern = ensure_pattern (self, g_strsplit (joined, " ", -1), FALSE);

    g_ptr_array_add (pattern->queue->cases, item);
  }
  return item;
}

static void
add_scenario (Matcher *self, guint index, const TdadScenario *scenario)
{
  g_autofree char *name = shorten (scenario->name);
  gboolean has_placeholders = *tdad_gherkin_find_placeholder (name) != '\0';
  Pattern *outline = has_placeholders ? ensure_outline_pattern (self, name) : NULL;
  g_auto (GStrv) words = split_name (name, TRUE);
  Pattern *spoken
      = g_strv_length (words) > 1 ? ensure_pattern (self, g_steal_pointer (&words), TRUE) : NULL;

  for (guint i = 0; i < MAX (1, scenario->rows->len); i++) {
    Case *item = add_case (self, index, i < scenario->rows->len ? scenario->rows->pdata[i] : name,
                           outline);

    if (spoken != NULL)
      g_ptr_array_add (spoken->queue->cases, item);
  }
}

/* Finding what a test's title names */

static gboolean
has_shape (const TdadTitle *title, const TdadTitle *name)
{
  return strstr (title->shape->str, name->shape->str) != NULL;
}

static Queue *
choose_spelling (const Entry *entry, const TdadTitle *title)
{
  Queue *best = NULL;
  gsize best_score = 0;

  for (guint i = 0; i < entry->spellings->len; i++) {
    const TdadTitle *name = queue_get_first (entry->spellings->pdata[i])->name;
    gsize score = 2 * name->shape->len + (name->layer == title->layer);

    if (score > best_score
        && (entry->has_shapes ? has_shape (title, name) : !tdad_title_contradicts (title, name))) {
      best = entry->spellings->pdata[i];
      best_score = score;
    }
  }
  return best;
}

/* Where two matches are equally good, a whole name wins over a pattern. */
static gboolean
is_better (const Claim *claim, gsize end, gsize length, gboolean is_whole)
{
  guint depth = tdad_title_get_depth (claim->title, end);

  if (depth != claim->depth)
    return depth > claim->depth;
  return length > claim->length || (length == claim->length && is_whole && claim->entry == NULL);
}

static void
consider_pattern (Claim *claim, Pattern *pattern)
{
  gsize end = 0;

  if (pattern->is_for_identifiers && !claim->title->is_identifier)
    return;
  for (guint i = 0; pattern->parts[i] != NULL; i++)
    if (!tdad_title_find (claim->title, pattern->parts[i], &end))
      return;
  /* A group may have the same words as the test's own title. */
  for (const char *last = pattern->parts[g_strv_length (pattern->parts) - 1];
       tdad_title_find (claim->title, last, &end);)
    continue;
  if (is_better (claim, end, pattern->length, FALSE))
    *claim = (Claim){ claim->title, tdad_title_get_depth (claim->title, end), pattern->length,
                      .pattern = pattern };
}

static void
consider (gpointer value, gsize length, gsize end, gpointer data)
{
  Entry *entry = value;
  Claim *claim = data;

  if (entry->spellings->len > 0 && is_better (claim, end, length, TRUE)) {
    Queue *spelling = choose_spelling (entry, claim->title);

    if (spelling != NULL || claim->title->is_identifier)
      *claim = (Claim){ claim->title, tdad_title_get_depth (claim->title, end), length, entry,
                        .spelling = spelling };
  }
  for (guint i = 0; i < entry->patterns->len; i++)
    consider_pattern (claim, entry->patterns->pdata[i]);
}

/* Pairing */

/* Whether the title says beyond doubt which row it is for. Values may also follow the name in
 * another order, and an empty one is in every title. */
static gboolean
names_row (const TdadTitle *title, const Case *row)
{
  return !title->is_identifier && has_shape (title, row->name)
         && row->name->letters->len > row->outline->length;
}

static Case *
find_wordless (Queue *queue, const TdadTitle *title)
{
  for (guint i = queue_get_untested (queue) != NULL ? queue->next : G_MAXUINT;
       i < queue->cases->len; i++) {
    Case *item = queue->cases->pdata[i];

    if (!item->is_tested && (title->is_identifier || has_shape (title, item->name)))
      return item;
  }
  return NULL;
}

/* For a test that names no case exactly, or whose case has a test already. */
static Case *
find_other_case (Matcher *self, const Claim *claim)
{
  if (claim->entry == NULL)
    return claim->pattern != NULL ? queue_get_untested (claim->pattern->queue)
                                  : find_wordless (self->wordless, claim->title);

  GPtrArray *spellings = claim->entry->spellings;
  for (guint i = 0; i < spellings->len; i++) {
    Case *item = queue_get_untested (spellings->pdata[i]);

    if (item != NULL
        && (claim->title->is_identifier
            || (!claim->entry->has_shapes && claim->title->layer == TDAD_TITLE_NO_LAYER)))
      return item;
  }

  const Case *row = queue_get_first (claim->spelling ? claim->spelling : spellings->pdata[0]);
  return row->outline != NULL && !names_row (claim->title, row)
             ? queue_get_untested (row->outline->queue)
             : NULL;
}

/* For a further test of a scenario that has all the tests it needs. */
static guint
get_claimed_scenario (const Claim *claim)
{
  const Queue *queue = claim->spelling != NULL  ? claim->spelling
                       : claim->entry != NULL   ? claim->entry->spellings->pdata[0]
                       : claim->pattern != NULL ? claim->pattern->queue
                                                : NULL;

  return queue != NULL ? queue_get_first (queue)->scenario : TDAD_NO_SCENARIO;
}

static void
assign (TdadScenarioTest *test, Case *item, gboolean is_guess)
{
  if (item != NULL) {
    item->is_guessed = is_guess;
    item->is_tested = TRUE;
    test->scenario = item->scenario;
  }
}

/* Go reports `TestAdd` beside its subtest `TestAdd/zero`, although it only groups them. */
static void
mark_parents (TdadScenarioTest *tests, guint n_tests)
{
  g_autoptr (GHashTable) parents = tdad_text_set_new ();

  for (guint i = 0; i < n_tests; i++) {
    const char *title = tests[i].title;

    for (const char *p = title + strcspn (title, " /"); *p == '/'; p += 1 + strcspn (p + 1, " /"))
      g_hash_table_add (parents, g_strndup (title, p - title));
  }
  for (guint i = 0; i < n_tests; i++)
    tests[i].is_repeat |= g_str_has_prefix (tests[i].title, "Test")
                          && g_hash_table_contains (parents, tests[i].title);
}

/* Exact titles choose first, so that a vague one never takes the case that another names. */
static void
pair (Matcher *self, TdadScenarioTest *tests, guint n_tests)
{
  g_autofree Claim *claims = g_new0 (Claim, n_tests);

  for (guint i = 0; i < n_tests; i++) {
    claims[i].title = tdad_title_new (tests[i].title, -1);
    tdad_title_index_search (self->index, claims[i].title, consider, &claims[i]);
    tests[i].scenario = TDAD_NO_SCENARIO;
    if (claims[i].spelling != NULL && !tests[i].is_repeat)
      assign (&tests[i], queue_get_untested (claims[i].spelling), FALSE);
  }
  for (guint i = 0; i < n_tests; i++) {
    if (tests[i].scenario == TDAD_NO_SCENARIO && !tests[i].is_repeat)
      assign (&tests[i], find_other_case (self, &claims[i]), TRUE);
    if (tests[i].scenario == TDAD_NO_SCENARIO)
      tests[i].scenario = get_claimed_scenario (&claims[i]);
    tdad_title_free (claims[i].title);
  }
}

static char *
describe_untested (const TdadScenario *scenario, const Case *item)
{
  g_autofree char *name = tdad_text_to_line (scenario->name, LISTED_NAME_CHARS);

  if (item->name->shape->len == 0)
    return g_strdup_printf (_("the scenario on line %u"), scenario->line);
  if (item->has_twin)
    return g_strdup_printf (_("%s (line %u; another scenario has the same name)"), name,
                            scenario->line);
  return g_strdup (scenario->name);
}

/* Names the rows where the titles show which ones lack a test, and else counts them. */
static void
add_untested_rows (GPtrArray *gaps, const TdadScenario *scenario, Case *const *cases)
{
  g_autofree char *name = tdad_text_to_line (scenario->name, LISTED_NAME_CHARS);
  guint rows = scenario->rows->len;
  guint untested = 0;
  gboolean can_name = TRUE;

  for (guint i = 0; i < rows; i++) {
    untested += !cases[i]->is_tested;
    can_name &= !cases[i]->is_guessed && !cases[i]->has_twin && cases[i]->name->shape->len > 0;
  }
  for (guint i = 0; can_name && i < rows; i++)
    if (!cases[i]->is_tested)
      g_ptr_array_add (gaps, g_strdup (scenario->rows->pdata[i]));
  if (!can_name && untested > 0)
    g_ptr_array_add (gaps, g_strdup_printf (ngettext ("%s (%u of %u example row)",
                                                      "%s (%u of %u example rows)", rows),
                                            name, untested, rows));
}

GPtrArray *
tdad_scenarios_match (const TdadGherkin *spec, TdadScenarioTest *tests, guint n_tests)
{
  g_autoptr (GPtrArray) cases = g_ptr_array_new_with_free_func (free_case);
  g_autoptr (TdadTitleIndex) index = tdad_title_index_new (free_entry);
  g_autoptr (GHashTable) patterns
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_pattern);
  Matcher self = { cases, index, patterns, queue_new () };
  GPtrArray *gaps = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < spec->scenarios->len; i++)
    add_scenario (&self, i, spec->scenarios->pdata[i]);
  mark_parents (tests, n_tests);
  pair (&self, tests, n_tests);
  for (guint i = 0, first = 0; i < spec->scenarios->len; i++) {
    const TdadScenario *scenario = spec->scenarios->pdata[i];
    Case *const *own = (Case *const *)cases->pdata + first;

    if (scenario->rows->len > 0)
      add_untested_rows (gaps, scenario, own);
    else if (!own[0]->is_tested)
      g_ptr_array_add (gaps, describe_untested (scenario, own[0]));
    first += MAX (1, scenario->rows->len);
  }
  queue_free (self.wordless);
  return gaps;
}
