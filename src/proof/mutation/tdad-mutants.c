#include "proof/mutation/tdad-mutants.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "proof/mutation/tdad-ast-grep.h"
#include "stack/tdad-file-role.h"

#define MAX_CODE_CHARS 48
#define MINIFIED_LINE_BYTES 250
#define FILES_IN_SCAN 100

/* Object() keeps TypeScript from checking it, and the variable keeps a loop quick. */
#define JS_PROBE                                                                                   \
  "Object(globalThis)[{file}] ?\?= "                                                               \
  "Object(globalThis).process?.getBuiltinModule?.('fs').writeFileSync({file}, '') ?? 1; "
#define JS_LOOP_LIMIT                                                                              \
  "(Object(globalThis).tdad%u = -~Object(globalThis).tdad%u) < 1e6 || JSON.parse('endless'), "
#define JS_TRAP "if (Math.PI) throw new Error('TDAD'); "

struct TdadMutationLanguage {
  const char *endings[5]; /* ast-grep knows the first */
  struct {
    const char *name;
    const char *rules[5]; /* in resources/mutation/, in the order of their rank */
  } grammars[3];
  const char *probe; /* `{file}` is a string literal, `{break}` ends a statement */
  const char *trap;
  const char *probe_import;
};

#define JAVASCRIPT { "javascript", { "operators", "javascript", "jsx" } }
#define TYPESCRIPT { "typescript", { "operators", "javascript", "typescript" } }
#define TSX { "tsx", { "operators", "javascript", "typescript", "jsx" } }

static const TdadMutationLanguage languages[] = {
  { { "js", "mjs", "cjs", "jsx" }, { JAVASCRIPT }, JS_PROBE, JS_TRAP, NULL },
  { { "ts", "mts", "cts" }, { TYPESCRIPT }, JS_PROBE, JS_TRAP, NULL },
  { { "tsx" }, { TSX }, JS_PROBE, JS_TRAP, NULL },
  { { "html", "htm", "vue", "svelte" }, { JAVASCRIPT, TYPESCRIPT }, JS_PROBE, JS_TRAP, NULL },
  { { "py" },
    { { "python", { "python" } } },
    "__import__('os').makedirs({file}, exist_ok=True){break}",
    "__import__('os')._exit(1){break}",
    NULL },
  { { "go" },
    { { "go", { "operators", "go" } } },
    "tdados.Mkdir({file}, 0700); ",
    "if true { panic(\"TDAD\") }; ",
    "; import tdados \"os\"" },
  { { "rs" },
    { { "rust", { "operators", "rust" } } },
    "let _ = ::std::fs::create_dir({file}); ",
    "if true { panic!(\"TDAD\") } ",
    NULL },
};

static const TdadMutationLanguage *
find_language (const char *path)
{
  const char *dot = strrchr (path, '.');

  for (guint i = 0; dot != NULL && i < G_N_ELEMENTS (languages); i++)
    if (g_strv_contains (languages[i].endings, dot + 1))
      return &languages[i];
  return NULL;
}

gboolean
tdad_path_is_mutable (const char *path)
{
  while (g_str_has_prefix (path, "../"))
    path += strlen ("../");
  return find_language (path) != NULL && !g_str_has_suffix (path, ".d.ts")
         && !tdad_path_is_test_side (path) && !tdad_path_is_config (path)
         && !tdad_path_is_foreign (path);
}

static void
free_mutant (gpointer data)
{
  TdadMutant *mutant = data;

  g_free (mutant->text);
  g_free (mutant->from);
  g_free (mutant->to);
  g_free (mutant);
}

static void
free_source (gpointer data)
{
  TdadSource *source = data;

  g_free (source->path);
  g_bytes_unref (source->content);
  g_array_unref (source->lines);
  g_ptr_array_unref (source->statements);
  g_ptr_array_unref (source->mutants);
  g_array_unref (source->loops);
  g_free (source);
}

GPtrArray *
tdad_sources_new (void)
{
  return g_ptr_array_new_with_free_func (free_source);
}

void
tdad_sources_add (GPtrArray *sources, const char *path, GBytes *content, GArray *lines)
{
  g_autoptr (GArray) taken = lines != NULL ? lines : tdad_lines_new ();
  gsize size;
  const char *text = g_bytes_get_data (content, &size);
  guint n_lines = 1;

  for (gsize i = 0; i < size; i++)
    n_lines += text[i] == '\n';
  if (lines == NULL)
    tdad_lines_add (taken, 1, n_lines);
  if (size == 0 || taken->len == 0 || size / n_lines > MINIFIED_LINE_BYTES
      || !g_utf8_validate_len (text, size, NULL))
    return;

  TdadSource source = { g_strdup (path),
                        g_bytes_ref (content),
                        g_steal_pointer (&taken),
                        find_language (path),
                        g_ptr_array_new_with_free_func (g_free),
                        .mutants = g_ptr_array_new_with_free_func (free_mutant),
                        .loops = g_array_new (FALSE, FALSE, sizeof (gsize)) };
  g_assert (source.language != NULL);
  g_ptr_array_add (sources, g_memdup2 (&source, sizeof source));
}

gboolean
tdad_lines_touch (const GArray *lines, guint first, guint last)
{
  for (guint i = 0; i < lines->len; i++) {
    const TdadLineRange *range = &g_array_index (lines, TdadLineRange, i);

    if (range->last >= first)
      return range->first <= last;
  }
  return FALSE;
}

static char *
dup_code (const TdadSource *self, gsize start, gsize end)
{
  g_autofree char *code
      = g_strndup ((const char *)g_bytes_get_data (self->content, NULL) + start, end - start);

  return tdad_text_to_line (code, MAX_CODE_CHARS);
}

char *
tdad_source_dup_statement (const TdadSource *self, const TdadStatement *statement)
{
  return dup_code (self, statement->start, statement->end);
}

/* The files leave `language` out, so that several grammars can share a rule. */
static char *
format_rules (const TdadMutationLanguage *language, gboolean wants_mutants)
{
  GString *yaml = g_string_new (NULL);

  for (guint g = 0; language->grammars[g].name != NULL; g++) {
    for (const char *const *name = language->grammars[g].rules; *name != NULL; name++) {
      g_autofree char *resource = g_strconcat ("resources/mutation/", *name, ".yml", NULL);
      g_auto (GStrv) rules = g_strsplit (tdad_resource_get_text (resource), "\n---\n", -1);

      for (char **rule = rules; *rule != NULL; rule++)
        if (wants_mutants || strstr (*rule, "\nfix:") == NULL)
          g_string_append_printf (yaml, "%slanguage: %s\n%s\n", yaml->len > 0 ? "---\n" : "",
                                  language->grammars[g].name, *rule);
    }
  }
  return g_string_free (yaml, FALSE);
}

static gboolean
repeats_mutant (const TdadSource *self, const TdadMutant *mutant)
{
  for (guint i = self->mutants->len; i-- > 0;) {
    const TdadMutant *earlier = self->mutants->pdata[i];

    if (earlier->start != mutant->start)
      break;
    if (earlier->end == mutant->end && g_str_equal (earlier->to, mutant->to))
      return TRUE;
  }
  return FALSE;
}

static void
add_mutant (TdadSource *self, const TdadSyntaxMatch *match, const TdadStatement *statement,
            const char *rules)
{
  g_autofree char *heading = g_strconcat ("\nid: ", match->rule, "\n", NULL);
  const char *shown = g_str_equal (match->rule, "remove-statement") ? ""
                      : tdad_text_is_blank (match->message)         ? match->fix
                                                                    : match->message;
  const char *place = strstr (rules, heading);
  TdadMutant *mutant = g_new (TdadMutant, 1);

  *mutant = (TdadMutant){ self,
                          statement,
                          match->start,
                          match->end,
                          match->first_line,
                          g_strdup (match->fix),
                          dup_code (self, match->start, match->end),
                          g_strstrip (tdad_text_to_line (shown, MAX_CODE_CHARS)),
                          place != NULL ? place - rules : 0 };
  if (g_str_equal (mutant->from, mutant->to) || repeats_mutant (self, mutant))
    free_mutant (mutant);
  else
    g_ptr_array_add (self->mutants, mutant);
}

/* At one place, what is ignored comes first, and a statement before its mutants. */
static int
rank_match (const TdadSyntaxMatch *match)
{
  return g_str_has_prefix (match->rule, "ignore") ? 0 : match->fix == NULL ? 1 : 2;
}

/* What encloses comes before what it holds. */
static int
compare_matches (gconstpointer a, gconstpointer b)
{
  const TdadSyntaxMatch *first = *(TdadSyntaxMatch *const *)a;
  const TdadSyntaxMatch *second = *(TdadSyntaxMatch *const *)b;

  if (first->file != second->file)
    return first->file < second->file ? -1 : 1;
  if (first->start != second->start)
    return first->start < second->start ? -1 : 1;
  if (first->end != second->end)
    return first->end > second->end ? -1 : 1;
  return rank_match (first) != rank_match (second) ? rank_match (first) - rank_match (second)
                                                   : strcmp (first->rule, second->rule);
}

/* Takes the sorted matches of one file, from @next on. Returns the first of another file. */
static guint
take_matches (TdadSource *self, GPtrArray *matches, guint next, const char *rules)
{
  guint file = ((TdadSyntaxMatch *)matches->pdata[next])->file;
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  gsize ignored_until = 0;

  for (; next < matches->len && ((TdadSyntaxMatch *)matches->pdata[next])->file == file; next++) {
    const TdadSyntaxMatch *match = matches->pdata[next];

    while (open->len > 0 && ((TdadStatement *)open->pdata[open->len - 1])->end <= match->start)
      g_ptr_array_remove_index (open, open->len - 1);
    if (match->start < ignored_until)
      continue;
    if (g_str_has_prefix (match->rule, "ignore")) {
      ignored_until = match->end;
    } else if (g_str_equal (match->rule, "loop")) {
      g_array_append_val (self->loops, match->start);
    } else if (g_str_equal (match->rule, "imports")) {
      self->imports_at = match->end;
    } else if (match->fix == NULL
               && tdad_lines_touch (self->lines, match->first_line, match->last_line)) {
      TdadStatement statement = { match->start, match->end, match->first_line,
                                  g_str_has_suffix (match->rule, "without-braces"), FALSE };

      g_ptr_array_add (self->statements, g_memdup2 (&statement, sizeof statement));
      g_ptr_array_add (open, self->statements->pdata[self->statements->len - 1]);
    } else if (match->fix != NULL
               && tdad_lines_touch (self->lines, match->first_line, match->first_line)) {
      add_mutant (self, match, open->len > 0 ? open->pdata[open->len - 1] : NULL, rules);
    }
  }
  return next;
}

/* @group is in one language. */
static gboolean
parse_group (GPtrArray *group, gboolean wants_mutants, GError **error)
{
  const TdadMutationLanguage *language = ((TdadSource *)group->pdata[0])->language;
  g_autofree char *rules = format_rules (language, wants_mutants);
  g_autoptr (GPtrArray) contents = g_ptr_array_new ();

  for (guint i = 0; i < group->len; i++) {
    TdadSource *source = group->pdata[i];

    g_ptr_array_set_size (source->mutants, 0);
    g_ptr_array_set_size (source->statements, 0);
    g_array_set_size (source->loops, 0);
    g_ptr_array_add (contents, source->content);
  }

  g_autoptr (GPtrArray) matches = tdad_ast_grep_scan (rules, language->endings[0], contents, error);
  if (matches == NULL)
    return FALSE;
  g_ptr_array_sort (matches, compare_matches);
  for (guint next = 0; next < matches->len;)
    next = take_matches (group->pdata[((TdadSyntaxMatch *)matches->pdata[next])->file], matches,
                         next, rules);
  return TRUE;
}

gboolean
tdad_sources_parse (GPtrArray *sources, gboolean wants_mutants, GError **error)
{
  for (guint l = 0; l < G_N_ELEMENTS (languages); l++) {
    for (guint next = 0; next < sources->len;) {
      g_autoptr (GPtrArray) group = g_ptr_array_new ();

      for (; next < sources->len && group->len < FILES_IN_SCAN; next++)
        if (((TdadSource *)sources->pdata[next])->language == &languages[l])
          g_ptr_array_add (group, sources->pdata[next]);
      if (group->len > 0 && !parse_group (group, wants_mutants, error))
        return FALSE;
    }
  }
  return TRUE;
}

typedef struct {
  TdadMutant *mutant;
  guint round;
} Turn;

static int
compare_in_line (gconstpointer a, gconstpointer b)
{
  const TdadMutant *first = *(TdadMutant *const *)a;
  const TdadMutant *second = *(TdadMutant *const *)b;

  return first->line != second->line ? (int)first->line - (int)second->line
                                     : (int)first->rank - (int)second->rank;
}

static int
compare_turns (gconstpointer a, gconstpointer b)
{
  const Turn *first = a;
  const Turn *second = b;

  return first->round != second->round ? (int)first->round - (int)second->round
                                       : (int)first->mutant->rank - (int)second->mutant->rank;
}

GPtrArray *
tdad_sources_list_mutants (GPtrArray *sources)
{
  g_autoptr (GArray) turns = g_array_new (FALSE, FALSE, sizeof (Turn));
  GPtrArray *mutants = g_ptr_array_new ();

  for (guint s = 0; s < sources->len; s++) {
    g_autoptr (GPtrArray) own = g_ptr_array_new ();
    Turn turn = { 0 };

    g_ptr_array_extend (own, ((TdadSource *)sources->pdata[s])->mutants, NULL, NULL);
    g_ptr_array_sort (own, compare_in_line);
    for (guint i = 0; i < own->len; i++) {
      TdadMutant *mutant = own->pdata[i];

      turn = (Turn){ mutant, i > 0 && turn.mutant->line == mutant->line ? turn.round + 1 : 0 };
      g_array_append_val (turns, turn);
    }
  }
  g_array_sort (turns, compare_turns);
  for (guint i = 0; i < turns->len; i++)
    g_ptr_array_add (mutants, g_array_index (turns, Turn, i).mutant);
  return mutants;
}

/* Python's `if` and `for` must begin a line. */
static char *
dup_break (const TdadSource *self, const TdadStatement *statement)
{
  const char *text = g_bytes_get_data (self->content, NULL);
  gsize start = statement->start;

  while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t'))
    start--;
  if (start > 0 && text[start - 1] != '\n' && statement->line > 1)
    return g_strdup ("; ");
  return g_strdup_printf ("\n%.*s", (int)(statement->start - start), text + start);
}

static void
add_before (const TdadSource *self, TdadVariant *variant, const TdadStatement *statement,
            const char *template, const char *file)
{
  g_autofree char *line_break = dup_break (self, statement);
  g_autofree char *code = tdad_text_fill (template, "file", file, "break", line_break, NULL);

  if (statement->needs_braces)
    tdad_variant_add (variant, self->path, statement->start, statement->start, "{ ");
  tdad_variant_add (variant, self->path, statement->start, statement->start, code);
  if (statement->needs_braces)
    tdad_variant_add (variant, self->path, statement->end, statement->end, " }");
}

void
tdad_source_add_probes (const TdadSource *self, TdadVariant *variant, const char *prefix)
{
  if (self->language->probe_import != NULL && self->statements->len > 0)
    tdad_variant_add (variant, self->path, self->imports_at, self->imports_at,
                      self->language->probe_import);
  for (guint i = 0; i < self->statements->len; i++) {
    g_autofree char *file = g_strdup_printf ("%s%u", prefix, i);
    g_autofree char *literal = tdad_json_quote (file);

    add_before (self, variant, self->statements->pdata[i], self->language->probe, literal);
  }
}

void
tdad_source_add_traps (const TdadSource *self, TdadVariant *variant)
{
  for (guint i = 0; i < self->statements->len; i++)
    if (!((TdadStatement *)self->statements->pdata[i])->has_run)
      add_before (self, variant, self->statements->pdata[i], self->language->trap, "");
}

void
tdad_source_add_loop_limits (const TdadSource *self, TdadVariant *variant, guint number,
                             const TdadMutant *mutant)
{
  g_autofree char *limit = g_strdup_printf (JS_LOOP_LIMIT, number, number);

  for (guint i = 0; i < self->loops->len; i++) {
    gsize start = g_array_index (self->loops, gsize, i);

    if (mutant == NULL || start <= mutant->start || start >= mutant->end)
      tdad_variant_add (variant, self->path, start, start, limit);
  }
}
