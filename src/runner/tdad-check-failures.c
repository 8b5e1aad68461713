#include "runner/tdad-check-failures.h"

#include "base/tdad-text.h"

#define MAX_FAILURE_CHARS 300

/* Each matches the part of a line that names a failure. */
#define KNOWN_FAILURE                                                                              \
  "^\\s*not ok \\d+ (- )?\\K(?!.*# (TODO|SKIP)).+"   /* TAP, node --test */                        \
  "|^\\s*[✖✗] \\K(?!failing tests|\\d+ problems?).+" /* node --test */                             \
  "|^\\s*FAIL\\s+\\K.+"                              /* Vitest, Jest, Go */                        \
  "|^\\s*● \\K(?!Console).+"                         /* Jest */                                    \
  "|^\\s+\\d+\\) \\K.+"                              /* Mocha, Playwright, RSpec */                \
  "|^(FAILED|ERROR) \\K[^\\s(].*?(?= - |$)"          /* pytest */                                  \
  "|^(FAIL|ERROR): \\K\\w+ \\(.+"                    /* unittest */                                \
  "|^\\s*--- FAIL: \\K.+"                            /* Go */                                      \
  "|^test \\K.+(?= \\.\\.\\. FAILED)"                /* Cargo */                                   \
  "|^error(\\[\\w+\\])?: (?!could not compile|aborting|\\d+ targets? failed|test failed).+"        \
  "|^\\S+\\(\\d+,\\d+\\): error .+" /* tsc */                                                      \
  "|^\\s*\\S+\\.\\w+:\\d+(:\\d+)?(:| -) (?!\\s*(warning|note|in )\\b)(?!\\w+(Error|Exception)$).+" \
  "|^\\[warn\\] \\K(?!Code style issues).+" /* Prettier */                                         \
  "|^[Ww]ould reformat:? .+|^Diff in \\S+"  /* Black, Ruff, rustfmt */

/* A runner that crashes names no test for it, and an old failure must not excuse that. */
#define CRASH                                                                                      \
  "^\\s*(Bail out!|INTERNALERROR|Fatal Python error|FATAL ERROR|panic:)"                           \
  "|Vitest caught \\d+ \\Kunhandled error|^`.*` \\Kwas killed"

/* ESLint names a file once, and lists its errors below. */
#define FILE_HEADING "^[^\\s:]+\\.\\w+$"
#define BELOW_HEADING "^\\s+\\d+:\\d+\\s+error\\s+\\K.+"

/* Ruff and rustc name the file on the line after the error. */
#define ABOVE_PLACE "^(error(\\[\\w+\\])?:|[A-Z]+\\d+|[a-z]+(-[a-z]+)+:|unformatted:) .+"
#define PLACE "^\\s*--> \\K\\S+"

/* Biome draws a rule after the file and the check, and marks an error two lines below. */
#define ABOVE_RULE "^\\S+ \\S+(?=.* ━{3})"
#define BELOW_RULE "^  [×✖] "

/* The places in a failed test's traceback, log or warnings are not failures of their own. */
#define PYTEST_DETAILS "^=+ (FAILURES|ERRORS|warnings summary) =+$"
#define PYTEST_SUMMARY "short test summary info"
#define GO_TEST_LOG "^\\s+\\S+_test\\.go:\\d+: "

#define PASSED_TEST                                                                                \
  "^(\\S+ test\\S*: )?(\\h*([✓✔√] |ok \\d+ |--- PASS: |PASS ).*|test .* \\.\\.\\. ok|\\S+::.* "    \
  "PASSED.*)\\n"

/* In a monorepo, the task runner puts the package before each line. */
#define PREFIX "^(?:\\S+ (?:build|lint|test|type)\\S*|[\\w@/.-]+:(?:build|lint|test|type)\\S*): "

#define UNSTABLE "\\(line \\d+\\)|(:\\d+){1,2}\\b|\\(\\d+,\\d+\\)|\\(?\\b\\d+(\\.\\d+)? ?m?s\\b\\)?"
#define PASSING "(?i)[✓✔]|\\b((?<!not )ok|pass(ed|es|ing)?|done|success\\w*|checking)\\b"
#define FAILING "(?i)[✖✗×]|fail|error|not ok|panic|exception|assert|expected|wrong|broke|mismatch"

/* The part of @text that the pattern matches, or NULL. Compiles it once for each place. */
#define FIND(pattern, text)                                                                        \
  ({                                                                                               \
    static GRegex *compiled;                                                                       \
    if (g_once_init_enter (&compiled))                                                             \
      g_once_init_leave (&compiled, g_regex_new (pattern, 0, 0, NULL));                            \
    find (compiled, text);                                                                         \
  })

static char *
find (const GRegex *regex, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

static void
add_without (GPtrArray *failures, const GRegex *unstable, const char *text)
{
  g_autofree char *stable = g_regex_replace_literal (unstable, text, -1, 0, "", 0, NULL);
  g_auto (GStrv) words = g_regex_split_simple ("\\s+", g_strstrip (stable), 0, 0);
  g_autofree char *line = g_strjoinv (" ", words);

  if (line[0] != '\0')
    g_ptr_array_add (failures, tdad_text_to_line (line, MAX_FAILURE_CHARS));
}

static char *
find_placed (const char *line, const char *next)
{
  g_autofree char *message = FIND (ABOVE_PLACE, line);
  g_autofree char *place = message != NULL && next != NULL ? FIND (PLACE, next) : NULL;

  return place != NULL ? g_strconcat (place, ": ", message, NULL) : NULL;
}

static char *
find_ruled (char *const *lines)
{
  g_autofree char *mark = lines[1] != NULL && lines[2] != NULL ? FIND (BELOW_RULE, lines[2]) : NULL;

  return mark != NULL ? FIND (ABOVE_RULE, lines[0]) : NULL;
}

/* `go vet` names only the first error in a package's tests, so each fix would uncover a new one. */
static char *
find_unvetted (const char *line)
{
  g_autofree char *folder = FIND ("^vet: \\K\\S*?(?=[^/\\s]*_test\\.go:)", line);

  return folder != NULL ? g_strconcat ("vet: ", folder, "*_test.go does not compile", NULL) : NULL;
}

/* If pytest's details begin at line @i, the line of its summary. Otherwise @i. */
static guint
skip_details (char *const *lines, guint i)
{
  g_autofree char *heading = FIND (PYTEST_DETAILS, lines[i]);

  for (guint end = i; heading != NULL && lines[end] != NULL; end++)
    if (lines[end][0] == '=' && strstr (lines[end], PYTEST_SUMMARY) != NULL)
      return end;
  return i;
}

/* A formatter reports a file once for each place in it, so any edit could add a report. */
static gboolean
repeats_file (GPtrArray *failures)
{
  const char *last = failures->pdata[failures->len - 1];

  return failures->len > 1 && g_str_has_prefix (last, "Diff in ")
         && g_str_equal (last, failures->pdata[failures->len - 2]);
}

GPtrArray *
tdad_check_failures_parse (const char *output)
{
  g_autoptr (GRegex) unstable = g_regex_new (UNSTABLE, 0, 0, NULL);
  g_autoptr (GRegex) prefix = g_regex_new (PREFIX, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal (prefix, output, -1, 0, "", 0, NULL);
  g_auto (GStrv) lines = g_strsplit (plain, "\n", -1);
  GPtrArray *failures = g_ptr_array_new_with_free_func (g_free);
  const char *heading = "";

  for (guint i = 0; lines[i] != NULL; i++) {
    i = skip_details (lines, i);

    g_autofree char *logged = FIND (GO_TEST_LOG, lines[i]);
    g_autofree char *file = FIND (FILE_HEADING, lines[i]);
    g_autofree char *listed = FIND (BELOW_HEADING, lines[i]);
    g_autofree char *failure = listed != NULL ? g_strconcat (heading, ": ", listed, NULL)
                                              : find_placed (lines[i], lines[i + 1]);

    if (file != NULL)
      heading = lines[i];
    if (failure == NULL)
      failure = find_ruled (&lines[i]);
    if (failure == NULL)
      failure = find_unvetted (lines[i]);
    if (failure == NULL)
      failure = FIND (CRASH "|" KNOWN_FAILURE, lines[i]);
    if (failure == NULL || logged != NULL)
      continue;
    add_without (failures, unstable, failure);
    if (failures->len > 0 && repeats_file (failures))
      g_ptr_array_set_size (failures, (int)failures->len - 1);
  }
  return failures;
}

GPtrArray *
tdad_check_failures_guess (const char *output, TdadCheckKind kind)
{
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  GPtrArray *failures = g_ptr_array_new_with_free_func (g_free);
  /* Tests and builds print much that changes with the code, and linters only their complaints. */
  gboolean is_talkative = kind == TDAD_CHECK_TEST || kind == TDAD_CHECK_BUILD;
  /* Times, counts, hashes and the names of temporary files. A linter's paths are those of the
   * project, and tell whose file is at fault. */
  g_autoptr (GRegex) unstable
      = g_regex_new (is_talkative ? "\\S*/tmp/\\S*|\\w*\\d\\w*"
                                  : "\\S*/tmp/\\S*|[\\w./-]+\\.[a-z]+\\b(*SKIP)(*FAIL)|\\w*\\d\\w*",
                     0, 0, NULL);

  for (guint i = 0; lines[i] != NULL; i++) {
    g_autofree char *failing = FIND (FAILING, lines[i]);
    g_autofree char *passing = FIND (PASSING, lines[i]);

    if (passing == NULL && (failing != NULL || !is_talkative))
      add_without (failures, unstable, lines[i]);
  }
  return failures;
}

gboolean
tdad_check_output_has_no_tests (const char *output)
{
  return g_regex_match_simple ("^\\W*(Error: )?(No tests? (files )?found|no tests ran in)", output,
                               G_REGEX_MULTILINE, 0);
}

gboolean
tdad_check_output_blames_missing_name (const char *output, const char *path)
{
  if (strstr (output, path) == NULL)
    return FALSE;

  g_autofree char *escaped = g_regex_escape_string (path, -1);
  g_autofree char *pattern
      = tdad_text_fill ("^vet: (\\./)?{path}:"
                        "|^(\\./)?{path}:\\d+:\\d+: (.*\\(typecheck\\)|undefined|no required "
                        "module|package .* is not in)"
                        "|^error\\[E\\d+\\].*\\n\\s*--> {path}:",
                        "path", escaped, NULL);
  return g_regex_match_simple (pattern, output, G_REGEX_MULTILINE, 0);
}

gboolean
tdad_check_output_has_broken_build (const char *output)
{
  return g_regex_match_simple ("^FAIL\\s.*\\[(build|setup) failed\\]$"
                               "|^error: (could not compile|failed to parse manifest|can't find )"
                               "|^\\[ERROR\\] COMPILATION ERROR",
                               output, G_REGEX_MULTILINE, 0);
}

char *
tdad_check_output_dup_without_passes (const char *output)
{
  g_autoptr (GRegex) passed = g_regex_new (PASSED_TEST, G_REGEX_MULTILINE, 0, NULL);
  char *rest = g_regex_replace_literal (passed, output, -1, 0, "", 0, NULL);

  return rest != NULL ? rest : g_strdup (output);
}

GPtrArray *
tdad_check_failures_list_new (GPtrArray *now, GPtrArray *before)
{
  g_autoptr (GHashTable) excused = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *fresh = g_ptr_array_new ();

  for (guint i = 0; i < before->len; i++) {
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (excused, before->pdata[i]));
    g_hash_table_insert (excused, before->pdata[i], GUINT_TO_POINTER (count + 1));
  }
  for (guint i = 0; i < now->len; i++) {
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (excused, now->pdata[i]));
    if (count > 0)
      g_hash_table_insert (excused, now->pdata[i], GUINT_TO_POINTER (count - 1));
    else
      g_ptr_array_add (fresh, now->pdata[i]);
  }
  return fresh;
}
