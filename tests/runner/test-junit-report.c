#include "runner/tdad-file-report.h"

/* The tests' outcomes, then `error` and `cut` if they apply. */
static void
assert_reads (const char *xml, const char *expected)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (xml, strlen (xml));
  g_autoptr (TdadFileReport) report = tdad_file_report_parse_junit (bytes, "a.test.js");
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < report->result->tests->len; i++) {
    const TdadTestResult *test = report->result->tests->pdata[i];

    g_assert_true (test->error == NULL || g_utf8_validate (test->error, -1, NULL));
    g_string_append_printf (found, "%s ", tdad_test_outcome_get_id (test->outcome));
  }
  g_string_append (found, report->error != NULL ? "error " : "");
  g_string_append (found, report->is_whole ? "" : "cut");
  g_assert_cmpstr (g_strchomp (found->str), ==, expected);
}

#define SUITE(cases) "<testsuite>" cases "</testsuite>"

static void
test_dialects (void)
{
  assert_reads ("<?xml version='1.0'?><testsuites><testcase name='a'/></testsuites>", "passed");
  assert_reads (SUITE ("<testcase><failure/></testcase><testcase><error/></testcase>"),
                "failed failed");
  assert_reads (SUITE ("<testcase><skipped/></testcase><testcase status='notrun'/>"),
                "skipped skipped");
  assert_reads (SUITE ("<testcase><skipped type='pytest.xfail'/></testcase>"), "expected-to-fail");
  assert_reads (SUITE ("<testcase><flakyFailure><stackTrace/></flakyFailure></testcase>"), "flaky");
  assert_reads (SUITE ("<testcase name='/project/a.test.js'/>"), "");
  assert_reads (SUITE ("<testcase><error message='collection failure'/></testcase>"), "error");
  assert_reads ("<testsuite errors='1'><testcase name='a'/></testsuite>", "passed error");
}

static void
test_bad_input (void)
{
  assert_reads ("", "cut");
  assert_reads ("<html/>", "cut");
  assert_reads ("<testsuite><testcase name='a'/><testcase name='b'>", "passed unfinished cut");
  assert_reads ("\xEF\xBB\xBF" SUITE ("<testcase><failure>\xff\x1b[31m&#0;&#27;&#xD83D;&#55357;"
                                      "<![CDATA[<&]]></failure></testcase>"),
                "failed");
}

static TdadFileReport *
read_encoded (const char *declared, const char *real)
{
  g_autofree char *xml = g_strdup_printf (
      "<?xml version='1.0' encoding='%s'?>" SUITE ("<testcase name='Größe'/>"), declared);
  gsize size = 0;
  char *encoded = g_convert (xml, -1, real, "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, size);

  return tdad_file_report_parse_junit (bytes, "a.test.js");
}

static void
test_encodings (void)
{
  static const char *const cases[][2] = {
    { "UTF-8", "UTF-8" },   { "iso-8859-1", "ISO-8859-1" }, { "windows-1252", "CP1252" },
    { "UTF-16", "UTF-16" }, { "GB18030", "GB18030" },       { "utf-16", "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadFileReport) report = read_encoded (cases[i][0], cases[i][1]);

    g_assert_true (report->is_whole);
    g_assert_cmpstr (((TdadTestResult *)report->result->tests->pdata[0])->title, ==, "Größe");
  }

  g_autoptr (TdadFileReport) unknown = read_encoded ("no-such-code", "UTF-8");
  g_assert_false (unknown->is_whole);
  g_assert_nonnull (strstr (unknown->error, "no-such-code"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/junit-report/dialects", test_dialects);
  g_test_add_func ("/junit-report/bad-input", test_bad_input);
  g_test_add_func ("/junit-report/encodings", test_encodings);
  return g_test_run ();
}
