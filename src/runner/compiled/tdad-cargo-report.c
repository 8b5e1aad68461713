#include "runner/compiled/tdad-cargo-report.h"

#include "base/tdad-text.h"
#include "runner/compiled/tdad-tool-run.h"
#include "stack/compiled/tdad-code-text.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

#define MAX_TEST_BYTES 6000
#define MAX_BUILD_BYTES 20000

/* An error with all its lines, up to the next message. */
#define ERROR                                                                                      \
  "^error(?:\\[E\\d+\\])?: (?!could not compile|aborting due).*(?:\\n(?!error|warning).*)*+"
/* A test's errors that have a code are about names and types, which the app can fix. Not these:
 * text that does not end, a name that is defined twice or a variable that is misused, a missing
 * helper, and a forgotten import. */
#define OWN_MISTAKE                                                                                \
  "\\Aerror(: (?!cannot find (derive )?(macro|attribute)|environment variable `CARGO_BIN_EXE_"     \
  "|(type|struct|enum) `.*` is private|cannot construct"                                           \
  "|no rules expected|unexpected end of macro|.*(\\n.*)*originates in the (derive |attribute "     \
  ")?macro `(?!\\$crate|assert|vec|format|print))"                                                 \
  "|\\[E0(748|758|76[23568]|428|384|381|583|601)\\]"                                               \
  "|\\[E04(12|25|33)\\].*`((Hash|BTree)(Map|Set)|VecDeque|PathBuf|Arc|Rc|RefCell|Mutex)`)"
#define BAD_PACKAGE                                                                                \
  "failed to (parse|load) manifest|no matching package|failed to select a version"                 \
  "|custom build command|couldn't read|can't find (lib|bin|`)|cyclic package"

#define RECORD "^(?:ok|failed|ignored)[ :].*(?:\\n(?!(?:ok|failed|ignored)[ :]).+)*+"
#define PANIC_PLACE "(?s)panicked at (?:'.*?', )?([^\\s:']+\\.rs:\\d+)"
#define CRASH "(?m)^(thread '.*has overflowed its stack|memory allocation of .*|.*\\(signal: .*)"

static char *
relocate (const char *workspace, const char *text)
{
  g_autoptr (GRegex) place = g_regex_new (
      "(--> |::: |panicked at |', )(?=[^\\s:'/][^\\s:']*\\.rs:\\d)", G_REGEX_RAW, 0, NULL);
  g_auto (GStrv) parts = g_regex_split (place, text, 0);
  GString *moved = g_string_new (NULL);

  for (guint i = 0; parts[i] != NULL; i++) {
    g_string_append (moved, parts[i]);
    if (i % 2 == 1 && workspace[0] != '\0')
      g_string_append_printf (moved, "%s/", workspace);
  }
  return g_string_free (moved, FALSE);
}

static char *
dup_start (const char *text, gsize limit)
{
  return g_strstrip (g_utf8_make_valid (text, (gssize)MIN (strlen (text), limit)));
}

static char *
dup_place (const char *error)
{
  return tdad_text_capture ("\\A.*\\n\\h*--> (.+:\\d+):\\d+", error);
}

static gboolean
is_mistake_in_test (const char *error)
{
  g_autofree char *place = dup_place (error);

  return place != NULL && tdad_path_is_test_side (place)
         && g_regex_match_simple (OWN_MISTAKE, error, G_REGEX_RAW, 0);
}

void
tdad_cargo_report_blame_build (const char *workspace, const char *output, TdadResult *result)
{
  g_autofree char *moved = relocate (workspace, output);
  g_autoptr (GPtrArray) errors = tdad_code_find_all (ERROR, moved);
  g_autofree char *all = g_strjoinv ("\n", (GStrv)errors->pdata);
  g_autofree char *detail = dup_start (errors->len > 0 ? all : moved, MAX_BUILD_BYTES);
  const char *worst = errors->len > 0 ? errors->pdata[0] : detail;

  for (guint i = 1; i < errors->len && !is_mistake_in_test (worst); i++)
    if (is_mistake_in_test (errors->pdata[i]))
      worst = errors->pdata[i];

  g_autofree char *place = dup_place (worst);
  g_autofree char *message = tdad_text_capture ("\\A(?:error\\S*: )?(.*)", worst);
  g_autofree char *headline = g_strconcat (place != NULL ? place : "", place != NULL ? ": " : "",
                                           message != NULL ? message : "", NULL);
  if (place != NULL || g_str_has_prefix (worst, "error[")
      || g_regex_match_simple (BAD_PACKAGE, worst, G_REGEX_RAW, 0)) {
    tdad_tool_blame (result, is_mistake_in_test (worst), headline, detail);
    return;
  }

  g_autofree char *problem = g_strdup_printf (_("`%s` failed: %s"), "cargo test", headline);
  tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, problem, detail);
}

/* What the harness printed of a failed test, or NULL. */
static char *
dup_failure (const TdadCargoReport *self, const char *title)
{
  g_autofree char *heading = g_strdup_printf ("\n---- %s stdout ----\n", title);
  const char *start = strstr (self->output, heading);

  if (start == NULL)
    return NULL;
  start += strlen (heading);

  const char *end = strstr (start, "\n---- ");
  if (end == NULL)
    end = g_strrstr (start, "\nfailures:\n");

  /* The panic comes last, after all that the test has printed. */
  gsize length = end != NULL ? (gsize)(end - start) : strlen (start);
  gsize kept = MIN (length, MAX_TEST_BYTES);
  g_autofree char *text = g_utf8_make_valid (start + length - kept, (gssize)kept);
  g_autoptr (GRegex) noise
      = g_regex_new ("^note: run with `RUST_BACKTRACE.*\\n?| \\(\\d+\\)(?= panicked at )",
                     G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal (noise, text, -1, 0, "", 0, NULL);
  return g_strstrip (relocate (self->workspace, plain));
}

static void
add_test (const TdadCargoReport *self, const char *record, const char *title, TdadResult *result)
{
  TdadTestResult *test = tdad_result_add_test (result, title,
                                               record[0] == 'o'   ? TDAD_TEST_PASSED
                                               : record[0] == 'f' ? TDAD_TEST_FAILED
                                                                  : TDAD_TEST_SKIPPED);

  if (test->outcome != TDAD_TEST_FAILED)
    return;
  test->error = dup_failure (self, title);

  g_autofree char *place = tdad_text_capture (PANIC_PLACE, test->error);
  char *colon = place != NULL && place[0] != '/' ? strrchr (place, ':') : NULL;
  if (colon != NULL) {
    *colon = '\0';
    tdad_capture_add_frame (&test->capture, place, (guint)g_ascii_strtoull (colon + 1, NULL, 10),
                            NULL);
  }
}

static int
compare_titles (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(TdadTestResult *const *)a)->title, (*(TdadTestResult *const *)b)->title);
}

static void
refuse_absent_tests (const TdadCargoReport *self, GHashTable *functions, TdadResult *result)
{
  g_autoptr (GPtrArray) absent = g_ptr_array_new ();

  for (const char *const *name = self->declared; *name != NULL; name++)
    if (g_hash_table_add (functions, g_strdup (*name)))
      g_ptr_array_add (absent, (gpointer)*name);
  if (absent->len == 0)
    return;

  g_autofree char *list = tdad_text_list (absent);
  g_autofree char *problem
      = g_strdup_printf (_("cargo test did not run %s; if #[cfg] asks for a feature, set "
                           "test.command to `cargo test --features NAME`"),
                         list);
  tdad_result_set_end (result, TDAD_RUN_TESTS_BROKEN, problem, NULL);
}

static char *
find_problem (const TdadCargoReport *self, guint n_reported, gboolean has_failure)
{
  g_autofree char *crash = tdad_text_capture (CRASH, self->output);
  gboolean is_whole = self->n_announced == (int)n_reported;

  if (!is_whole && crash != NULL)
    return g_strdup_printf (_("the tests crashed: %s"), g_strstrip (crash));
  if (!is_whole)
    return g_strdup (_("the test program ended before its last test; the app must not exit"));
  if (self->exit_code != 0 && !has_failure)
    return g_strdup_printf (_("%s exited with code %d although no test failed"), "cargo test",
                            self->exit_code);
  return NULL;
}

void
tdad_cargo_report_conclude (const TdadCargoReport *self, TdadResult *result)
{
  g_autoptr (GPtrArray) records = tdad_code_find_all (RECORD, self->log);
  g_autoptr (GHashTable) functions = tdad_text_set_new ();
  gboolean has_failure = FALSE;

  for (guint i = 0; i < records->len; i++) {
    const char *record = records->pdata[i];
    const char *title = strrchr (record, ' ') != NULL ? strrchr (record, ' ') + 1 : "";
    g_auto (GStrv) names = g_strsplit (title, "::", -1);

    has_failure |= record[0] == 'f';
    /* The filter `sum::` lets `checksum::` run too. */
    if (!g_str_has_prefix (title, self->module))
      continue;
    add_test (self, record, title, result);
    /* A macro may turn a function into a module of cases. */
    for (guint j = 0; names[j] != NULL; j++)
      g_hash_table_add (functions, g_strdup (names[j]));
  }
  /* They end in any order. */
  g_ptr_array_sort (result->tests, compare_titles);
  if (result->end != TDAD_RUN_COMPLETE)
    return;

  g_autofree char *problem = find_problem (self, records->len, has_failure);
  gsize length = strlen (self->output);
  if (problem != NULL)
    tdad_result_set_end (result, TDAD_RUN_UNSOUND, problem,
                         self->output + length - MIN (length, MAX_TEST_BYTES));
  else
    refuse_absent_tests (self, functions, result);
}
