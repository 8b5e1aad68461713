/* Targets for what reads the output of the project's tools. */
#include "runner/compiled/tdad-cargo-report.h"
#include "runner/compiled/tdad-go-report.h"
#include "runner/tdad-canary.h"
#include "runner/tdad-check-failures.h"
#include "targets.h"

/* The same output twice has no new failure. */
void
fuzz_checks (GBytes *bytes, const char *text)
{
  g_autoptr (GPtrArray) failures = tdad_check_failures_parse (text);
  g_autoptr (GPtrArray) new_ones = tdad_check_failures_list_new (failures, failures);
  g_autoptr (TdadResult) canary = tdad_canary_judge (text);

  g_assert_cmpuint (new_ones->len, ==, 0);
  g_ptr_array_unref (tdad_check_failures_guess (text, TDAD_CHECK_LINT));
  g_ptr_array_unref (tdad_check_failures_guess (text, TDAD_CHECK_TEST));
  g_free (tdad_check_output_dup_without_passes (text));
  tdad_check_output_has_no_tests (text);
  tdad_check_output_has_broken_build (text);
  tdad_check_output_blames_missing_name (text, "a_test.go");
}

void
fuzz_compilers (GBytes *bytes, const char *text)
{
  static const char *const tests[] = { "TestAdds", "adds", NULL };
  int exit_code = (int)(g_bytes_get_size (bytes) % 2);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (TdadGoReport) go = tdad_go_report_new ("", "a_test.go", tests);
  g_autoptr (TdadResult) go_result = tdad_result_new ();
  g_autoptr (TdadResult) cargo_result = tdad_result_new ();
  g_autoptr (TdadResult) build_result = tdad_result_new ();
  TdadCargoReport cargo = { .workspace = "",
                            .declared = tests + 1,
                            .module = "",
                            .log = text,
                            .n_announced = 1,
                            .output = text,
                            .exit_code = exit_code };

  for (char **line = lines; *line != NULL; line++)
    g_free (tdad_go_report_add_line (go, *line));
  g_ptr_array_unref (tdad_go_report_list_broken_siblings (go));
  tdad_go_report_conclude (go, exit_code, TRUE, go_result);
  tdad_cargo_report_conclude (&cargo, cargo_result);
  tdad_cargo_report_blame_build ("", text, build_result);
}
