/* JUnit XML has no standard. This reads what its writers have in common, and their known quirks. */

#include "base/tdad-text.h"
#include "runner/tdad-file-report.h"
#include <glib/gi18n.h>

#define MAX_TEXT_BYTES 6000
#define MAX_DECLARATION_BYTES 200

typedef struct {
  TdadFileReport *report;
  const char *test_file;
  gboolean has_suite;
  gboolean counts_failures; /* a suite's own sum says that there are some */
  TdadTestResult *test;     /* the one whose element is open */
  gboolean is_load_error;
  GString *error;
  GString *output;
  GString *sink; /* where text goes now: one of those two, or NULL */
} Reader;

static const char *
get_attribute (const char **names, const char **values, const char *name)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], name))
      return values[i];
  return "";
}

static int
get_count (const char **names, const char **values, const char *name, int fallback)
{
  gint64 count = fallback;

  g_ascii_string_to_signed (get_attribute (names, values, name), 10, 0, G_MAXINT, &count, NULL);
  return (int)count;
}

/* An error says most at its start, and output at its end. */
static void
append (Reader *self, const char *text, gsize length)
{
  if (self->sink == self->output) {
    g_autoptr (GBytes) bytes = g_bytes_new_static (text, length);
    tdad_text_keep_tail (self->output, bytes, MAX_TEXT_BYTES);
  } else if (self->sink != NULL && self->sink->len < MAX_TEXT_BYTES) {
    g_string_append_len (self->sink, text, (gssize)MIN (length, MAX_TEXT_BYTES - self->sink->len));
  }
}

static void
begin_test (Reader *self, const char **names, const char **values)
{
  static const char *const not_run[] = { "notrun", "disabled", "skipped", NULL };
  g_autoptr (GString) title = g_string_new (get_attribute (names, values, "name"));
  const char *status = get_attribute (names, values, "status");
  double seconds = g_ascii_strtod (get_attribute (names, values, "time"), NULL);
  TdadTestOutcome outcome = g_strv_contains (not_run, status)   ? TDAD_TEST_SKIPPED
                            : g_str_has_prefix (status, "fail") ? TDAD_TEST_FAILED
                                                                : TDAD_TEST_PASSED;

  /* Node escapes them twice. */
  g_string_replace (title, "&quot;", "\"", 0);
  self->test = tdad_result_add_test (self->report->result, title->str, outcome);
  self->test->duration_ms = seconds > 0 && seconds < 1e6 ? (guint)(seconds * 1000) : 0;
  self->test->assertions = get_count (names, values, "assertions", -1);
  /* Node and Vitest report a file that has no tests, or does not load, as a test of that name. */
  self->is_load_error = g_str_has_suffix (title->str, self->test_file);
}

static void
begin_outcome (Reader *self, const char *element, const char **names, const char **values)
{
  const char *message = get_attribute (names, values, "message");
  TdadTestOutcome *outcome = &self->test->outcome;

  if (g_str_equal (element, "failure") || g_str_equal (element, "error")) {
    *outcome = TDAD_TEST_FAILED;
    self->is_load_error |= g_str_equal (message, "collection failure");
    self->sink = self->error;
    append (self, message, MIN (strlen (message), MAX_TEXT_BYTES / 4));
    append (self, "\n", 1);
  } else if (g_str_equal (element, "skipped") && *outcome != TDAD_TEST_FAILED) {
    *outcome = strstr (get_attribute (names, values, "type"), "xfail") != NULL
                   ? TDAD_TEST_EXPECTED_TO_FAIL
                   : TDAD_TEST_SKIPPED;
  } else if (g_str_has_prefix (element, "flaky") || g_str_has_prefix (element, "rerun")) {
    *outcome = *outcome == TDAD_TEST_PASSED ? TDAD_TEST_FLAKY : *outcome;
  } else if (g_str_has_prefix (element, "system-")) {
    self->sink = self->output;
  }
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names,
          const char **values, gpointer data, GError **error)
{
  Reader *self = data;

  if (self->test != NULL) {
    begin_outcome (self, element, names, values);
  } else if (g_str_equal (element, "testcase")) {
    begin_test (self, names, values);
  } else if (g_str_has_prefix (element, "testsuite")) {
    self->has_suite = TRUE;
    self->counts_failures |= get_count (names, values, "failures", 0) > 0
                             || get_count (names, values, "errors", 0) > 0;
  }
}

static char *
take_text (GString *text)
{
  g_autofree char *plain = g_strstrip (tdad_text_from_output (text->str, text->len));

  g_string_truncate (text, 0);
  return plain[0] != '\0' ? g_steal_pointer (&plain) : NULL;
}

static void
end_test (Reader *self)
{
  TdadTestResult *test = g_steal_pointer (&self->test);
  GPtrArray *tests = self->report->result->tests;
  g_autofree char *output = take_text (self->output);
  gboolean has_failed = test->outcome == TDAD_TEST_FAILED;

  test->error = take_text (self->error);
  /* Meson leaves the failure empty. */
  if (has_failed)
    *(test->error != NULL ? &test->capture.output : &test->error) = g_steal_pointer (&output);
  if (!self->is_load_error)
    return;
  if (has_failed && self->report->error == NULL)
    self->report->error = g_strdup (
        test->error == NULL || g_str_has_prefix (test->error, "test failed") ? "" : test->error);
  g_ptr_array_remove_index (tests, tests->len - 1);
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Reader *self = data;

  self->sink = NULL;
  if (self->test != NULL && g_str_equal (element, "testcase"))
    end_test (self);
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  append (data, text, length);
}

/* By XML's rules; NULL for UTF-8. A declaration that can be read as it is cannot be in UTF-16,
 * whatever it says. */
static char *
dup_encoding (const char *bytes, gsize size)
{
  g_autofree char *start = g_utf8_make_valid (bytes, (gssize)MIN (size, MAX_DECLARATION_BYTES));

  if (size >= 2 && (memcmp (bytes, "\xFF\xFE", 2) == 0 || memcmp (bytes, "\xFE\xFF", 2) == 0))
    return g_strdup ("UTF-16");
  return tdad_text_capture (
      "(?i)^\\s*<\\?xml[^>]*\\sencoding\\s*=\\s*[\"'](?!utf|(?:us-)?ascii)([\\w.-]+)", start);
}

/* Tests print anything, and few writers clean it up. */
static char *
dup_clean (GBytes *xml, GError **error)
{
  gsize size = g_bytes_get_size (xml);
  const char *bytes = size > 0 ? g_bytes_get_data (xml, NULL) : "";
  g_autofree char *encoding = dup_encoding (bytes, size);
  g_autofree char *converted
      = encoding != NULL ? g_convert (bytes, (gssize)size, "UTF-8", encoding, NULL, &size, error)
                         : NULL;

  if (encoding != NULL && converted == NULL)
    return NULL;

  g_autofree char *valid = g_utf8_make_valid (converted != NULL ? converted : bytes, (gssize)size);
  g_autoptr (GRegex) unfit = g_regex_new (
      "\\A\xEF\xBB\xBF|&#(0+|x0+|x[dD][89a-fA-F]\\w\\w|5[5-7]\\d{3});", G_REGEX_RAW, 0, NULL);

  return g_regex_replace_literal (unfit, valid, -1, 0, "", 0, NULL);
}

TdadFileReport *
tdad_file_report_parse_junit (GBytes *xml, const char *test_file)
{
  static const GMarkupParser parser = { on_start, on_end, on_text, NULL, NULL };
  g_autoptr (GString) error = g_string_new (NULL);
  g_autoptr (GString) output = g_string_new (NULL);
  Reader self = { tdad_file_report_new (), test_file, .error = error, .output = output };
  g_autoptr (GMarkupParseContext) context
      = g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &self, NULL);
  g_autoptr (GError) unreadable = NULL;
  g_autofree char *text = xml != NULL ? dup_clean (xml, &unreadable) : NULL;
  TdadFileReport *report = self.report;

  if (unreadable != NULL)
    report->error = g_strdup_printf (_("the report is not in the encoding that it declares: %s"),
                                     unreadable->message);
  report->is_whole = text != NULL && g_markup_parse_context_parse (context, text, -1, NULL)
                     && g_markup_parse_context_end_parse (context, NULL) && self.has_suite;
  if (self.test != NULL)
    self.test->outcome = TDAD_TEST_UNFINISHED;
  if (self.counts_failures && report->error == NULL
      && tdad_result_count (report->result, TDAD_TEST_FAILED) == 0)
    report->error = g_strdup (_("the report counts failures that none of its tests has"));
  return report;
}
