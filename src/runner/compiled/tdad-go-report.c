#include "runner/compiled/tdad-go-report.h"

#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "runner/compiled/tdad-tool-run.h"
#include <glib/gi18n.h>

#define MAX_TEST_BYTES 6000
#define MAX_RUN_BYTES 20000
#define MAX_ERRORS 100

/* The errors in a test that no change to the app can fix. All others are about names and types
 * that the app lacks, or has in another form. */
#define OWN_MISTAKE                                                                                \
  "syntax error|: (expected .*, found|expected '|missing '|illegal |invalid character)"            \
  "|not terminated|newline in |unknown escape|redeclared|already declared|missing return"          \
  "|no new variables|wrong signature|multiple definitions"
#define MISSING_PACKAGE "\\b(package|module|go\\.sum|Go files)\\b"
/* A missing name can cause these too. */
#define UNUSED "(declared|imported|defined)( as \\S+)? (and|but) not used"
/* A test that has forgotten an import. */
#define FORGOTTEN_IMPORT                                                                           \
  "(undefined|undeclared name): (testing|fmt|strings|strconv|errors|os|io|bytes|time|reflect|math" \
  "|sort|slices|maps|context|sync|regexp|filepath|json|http|httptest|exec)$"
#define CRASH "^(panic: |fatal error: |runtime: goroutine stack exceeds)"
#define NO_DOWNLOAD "dial tcp|module lookup disabled|: reading https?://"
#define BAD_MODULE                                                                                 \
  "errors parsing go\\.(mod|work)|updates to go\\.mod needed|missing go\\.sum entry"               \
  "|inconsistent vendoring|import cycle not allowed|found packages "

typedef struct {
  char *title;
  TdadTestOutcome outcome;
  TdadTestOutcome glued_outcome; /* from a line that Go did not take for its own */
  guint duration_ms;
  GString *output;
} Test;

typedef struct {
  char *file;
  char *line;
} CompileError;

struct TdadGoReport {
  char *module;
  char *file;
  char *folder;
  GStrv declared;
  GPtrArray *tests;     /* Test, as they began */
  GHashTable *by_title; /* the same */
  GPtrArray *errors;    /* CompileError */
  GString *output;      /* what belongs to no test */
  GString *crash;       /* from the line at which the program began to die */
  GRegex *place;
};

static void
free_test (gpointer data)
{
  Test *test = data;

  g_free (test->title);
  g_string_free (test->output, TRUE);
  g_free (test);
}

static void
free_error (gpointer data)
{
  CompileError *error = data;

  g_free (error->file);
  g_free (error->line);
  g_free (error);
}

TdadGoReport *
tdad_go_report_new (const char *module, const char *file, const char *const *tests)
{
  TdadGoReport *self = g_new0 (TdadGoReport, 1);

  self->module = g_strdup (module);
  self->file = g_strdup (file);
  self->folder = tdad_path_dup_folder (file);
  self->declared = g_strdupv ((GStrv)tests);
  self->tests = g_ptr_array_new_with_free_func (free_test);
  self->by_title = g_hash_table_new (g_str_hash, g_str_equal);
  self->errors = g_ptr_array_new_with_free_func (free_error);
  self->output = g_string_new (NULL);
  self->crash = g_string_new (NULL);
  self->place = g_regex_new ("^(\\h*)([^\\s:][^:\\n]*\\.go)(:\\d+[: ].*)", G_REGEX_DOTALL, 0, NULL);
  return self;
}

void
tdad_go_report_free (TdadGoReport *self)
{
  g_free (self->module);
  g_free (self->file);
  g_free (self->folder);
  g_strfreev (self->declared);
  g_ptr_array_unref (self->tests);
  g_hash_table_unref (self->by_title);
  g_ptr_array_unref (self->errors);
  g_string_free (self->output, TRUE);
  g_string_free (self->crash, TRUE);
  g_regex_unref (self->place);
  g_free (self);
}

static void
keep_end (GString *kept, const char *text, gsize limit)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  tdad_text_keep_tail (kept, bytes, limit);
}

/* Makes the place at the start of @line, which is relative to @folder, relative to the root. If
 * there is one and the line is not indented, sets @file. */
static char *
relocate (const TdadGoReport *self, const char *folder, const char *line, char **file)
{
  g_auto (GStrv) parts = g_regex_split (self->place, line, 0);

  if (g_strv_length (parts) < 4)
    return g_strdup (line);
  /* A stack has whole paths, and the offset in the program after them. */
  if (parts[2][0] == '/' && strstr (parts[3], " +0x") != NULL)
    return g_strdup_printf ("%s%s%.*s\n", parts[1], parts[2], (int)strcspn (parts[3], " "),
                            parts[3]);

  g_autofree char *joined = g_build_filename (folder, parts[2], NULL);
  g_autofree char *normal = parts[2][0] != '/' ? tdad_path_normalize (joined) : NULL;
  const char *path = normal != NULL ? normal : parts[2];
  if (file != NULL && parts[1][0] == '\0')
    *file = g_strdup (path);
  return g_strconcat (parts[1], path, parts[3], NULL);
}

static char *
add_build_output (TdadGoReport *self, const char *text)
{
  g_autofree char *file = NULL;
  char *line = relocate (self, self->module, text, &file);

  if (file != NULL && self->errors->len < MAX_ERRORS) {
    CompileError error = { g_steal_pointer (&file), g_strchomp (g_strdup (line)) };
    g_ptr_array_add (self->errors, g_memdup2 (&error, sizeof error));
  } else if (self->errors->len > 0 && line[0] == '\t' && strstr (line, " declaration") != NULL) {
    CompileError *last = self->errors->pdata[self->errors->len - 1];
    g_autofree char *first = last->line;
    last->line = g_strchomp (g_strconcat (first, "; ", line + 1, NULL));
  }
  keep_end (self->output, line, MAX_RUN_BYTES);
  return line;
}

/* NULL for a test that the file does not declare. */
static Test *
ensure_test (TdadGoReport *self, const char *title)
{
  Test *test = g_hash_table_lookup (self->by_title, title);
  g_autofree char *function = test == NULL ? g_strndup (title, strcspn (title, "/")) : NULL;

  if (test != NULL || !g_strv_contains ((const char *const *)self->declared, function))
    return test;
  test = g_new (Test, 1);
  *test = (Test){ g_strdup (title), TDAD_TEST_UNFINISHED, TDAD_TEST_UNFINISHED,
                  .output = g_string_new (NULL) };
  g_ptr_array_add (self->tests, test);
  g_hash_table_insert (self->by_title, test->title, test);
  return test;
}

static void
take_outcome (TdadTestOutcome *outcome, const char *word)
{
  if (g_ascii_strncasecmp (word, "fail", 4) == 0)
    *outcome = TDAD_TEST_FAILED;
  else if (g_ascii_strncasecmp (word, "skip", 4) == 0 && *outcome != TDAD_TEST_FAILED)
    *outcome = TDAD_TEST_SKIPPED;
  else if (g_ascii_strncasecmp (word, "pass", 4) == 0 && *outcome == TDAD_TEST_UNFINISHED)
    *outcome = TDAD_TEST_PASSED;
}

/* Before Go 1.20, a test has no end if what it printed last lacks a line break. */
static void
take_glued_outcome (TdadGoReport *self, const char *text)
{
  const char *mark = g_strrstr (text, "--- ");
  g_autofree char *title
      = mark != NULL ? tdad_text_capture ("^--- (?:PASS|FAIL|SKIP): (\\S+) \\(", mark) : NULL;
  Test *test = title != NULL ? ensure_test (self, title) : NULL;

  if (test != NULL)
    take_outcome (&test->glued_outcome, mark + strlen ("--- "));
}

static char *
add_output (TdadGoReport *self, Test *test, const char *text)
{
  const char *start = text + strspn (text, " ");
  char *line = relocate (self, self->folder, text, NULL);

  take_glued_outcome (self, text);
  if (self->crash->len > 0 ? self->crash->len < MAX_TEST_BYTES
                           : strchr ("pfr", text[0]) && g_regex_match_simple (CRASH, text, 0, 0))
    g_string_append (self->crash, line);
  if (!g_str_has_prefix (start, "=== ") && !g_str_has_prefix (start, "--- "))
    keep_end (test != NULL ? test->output : self->output, line,
              test != NULL ? MAX_TEST_BYTES : MAX_RUN_BYTES);
  if (g_str_has_prefix (start, "=== ") || strstr (text, TDAD_GO_CANARY) != NULL)
    g_clear_pointer (&line, g_free);
  return line;
}

char *
tdad_go_report_add_line (TdadGoReport *self, const char *line)
{
  g_autoptr (JsonObject) event = line[0] == '{' ? tdad_json_parse (line, NULL) : NULL;
  const char *action = tdad_json_get_string (event, "Action");
  const char *title = tdad_json_get_string (event, "Test");
  const char *output = tdad_json_get_string (event, "Output");
  g_autofree char *text = action == NULL   ? g_strconcat (line, "\n", NULL)
                          : output != NULL ? tdad_text_from_output (output, strlen (output))
                                           : NULL;
  Test *test = title != NULL ? ensure_test (self, title) : NULL;

  /* Before Go 1.24, the compiler's errors are plain text. */
  if (action == NULL || (text != NULL && g_str_equal (action, "build-output")))
    return add_build_output (self, text);
  if (text != NULL)
    return add_output (self, test, text);
  if (test != NULL) {
    take_outcome (&test->outcome, action);
    test->duration_ms = (guint)(CLAMP (tdad_json_get_number (event, "Elapsed", 0), 0, 1e6) * 1000);
  }
  return NULL;
}

GPtrArray *
tdad_go_report_list_broken_siblings (const TdadGoReport *self)
{
  g_autoptr (GHashTable) files = tdad_text_set_new ();
  g_autofree char *own_place = g_strconcat (" ", self->file, ":", NULL);

  for (guint i = 0; i < self->errors->len; i++) {
    const CompileError *error = self->errors->pdata[i];
    g_autofree char *folder = tdad_path_dup_folder (error->file);

    if (g_str_has_suffix (error->file, "_test.go") && g_str_equal (folder, self->folder)
        && !g_str_equal (error->file, self->file) && strstr (error->line, own_place) == NULL)
      g_hash_table_add (files, g_strdup (error->file));
  }
  return tdad_text_set_list (files);
}

static gboolean
is_in_test (const CompileError *error, const char *pattern)
{
  return g_str_has_suffix (error->file, "_test.go")
         && g_regex_match_simple (pattern, strstr (error->line, ".go:"), 0, 0);
}

static void
blame_compile_error (const TdadGoReport *self, TdadResult *result)
{
  const CompileError *own = NULL, *of_app = NULL;
  /* Before it compiles, Go only parses the files and looks for what they import. */
  gboolean is_unparsed = strstr (self->output->str, "[setup failed]") != NULL;

  for (guint i = self->errors->len; i-- > 0;) {
    const CompileError *error = self->errors->pdata[i];

    if (is_in_test (error, OWN_MISTAKE "|" FORGOTTEN_IMPORT)
        || (is_unparsed && is_in_test (error, "^(?!.*" MISSING_PACKAGE ")")))
      own = error;
    else if (!is_in_test (error, UNUSED))
      of_app = error;
  }

  const CompileError *blamed = own != NULL ? own : of_app != NULL ? of_app : self->errors->pdata[0];
  tdad_tool_blame (result, own != NULL || of_app == NULL, blamed->line, self->output->str);
}

static void
add_tests (const TdadGoReport *self, TdadResult *result)
{
  for (guint i = 0; i < self->tests->len; i++) {
    const Test *test = self->tests->pdata[i];
    TdadTestResult *added = tdad_result_add_test (
        result, test->title,
        test->outcome != TDAD_TEST_UNFINISHED ? test->outcome : test->glued_outcome);

    added->duration_ms = test->duration_ms;
    if (added->outcome != TDAD_TEST_PASSED && test->output->len > 0)
      added->error = g_strchomp (g_utf8_make_valid (test->output->str, -1));
  }
}

static const char *
find_absent_test (const TdadGoReport *self)
{
  for (char **name = self->declared; *name != NULL; name++)
    if (!g_hash_table_contains (self->by_title, *name))
      return *name;
  return NULL;
}

/* What went wrong in a program that was built, or NULL. */
static char *
find_problem (const TdadGoReport *self, int exit_code, gboolean has_canary,
              const TdadResult *result)
{
  if (!has_canary && self->crash->len > 0)
    return g_strdup_printf (_("the tests crashed: %.*s"), (int)strcspn (self->crash->str, "\n"),
                            self->crash->str);
  if (!has_canary)
    return g_strdup (_("the test program ended before its last test; neither the app nor a "
                       "TestMain may exit early"));
  if (exit_code != 0 && tdad_result_count (result, TDAD_TEST_FAILED) == 0)
    return g_strdup_printf (_("%s exited with code %d although no test failed"), "go test",
                            exit_code);
  if (tdad_result_count (result, TDAD_TEST_UNFINISHED) > 0)
    return g_strdup_printf (_("%s did not get to every test"), "go test");
  return NULL;
}

void
tdad_go_report_conclude (const TdadGoReport *self, int exit_code, gboolean has_canary,
                         TdadResult *result)
{
  g_autofree char *output = g_utf8_make_valid (self->output->str, -1);
  gboolean has_run = has_canary || exit_code == 0 || self->tests->len > 0 || self->crash->len > 0
                     || strstr (output, "exit status ") != NULL;
  g_autofree char *cause = tdad_text_capture ("(?m)^(?!#|go: downloading|FAIL)(\\S.*)", output);
  g_autofree char *problem = NULL;

  add_tests (self, result);
  if (result->end != TDAD_RUN_COMPLETE)
    return;
  if (!has_run && self->errors->len > 0
      && !g_regex_match_simple (NO_DOWNLOAD, output, G_REGEX_RAW, 0)) {
    blame_compile_error (self, result);
  } else if (!has_run && cause != NULL
             && g_regex_match_simple (BAD_MODULE, output, G_REGEX_RAW, 0)) {
    tdad_tool_blame (result, strstr (output, "not allowed in test") != NULL, cause, output);
  } else if (!has_run) {
    problem = g_strdup_printf (_("`%s` failed: %s"), "go test", cause != NULL ? cause : output);
    tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, problem, output);
  } else if ((problem = find_problem (self, exit_code, has_canary, result)) != NULL) {
    tdad_result_set_end (result, TDAD_RUN_UNSOUND, problem,
                         self->crash->len > 0 ? self->crash->str : output);
  } else if (find_absent_test (self) != NULL) {
    problem = g_strdup_printf (_("go test did not run %s; if the file needs a build tag, set "
                                 "test.command to `go test -tags=NAME`"),
                               find_absent_test (self));
    tdad_result_set_end (result, TDAD_RUN_TESTS_BROKEN, problem, output);
  }
}
