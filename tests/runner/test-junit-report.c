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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/junit-report/dialects", test_dialects);
  g_test_add_func ("/junit-report/bad-input", test_bad_input);
  return g_test_run ();
}
