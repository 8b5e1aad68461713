/* What other versions of Go and Rust print than those that the command line's tests run. */

#include "runner/compiled/tdad-cargo-report.h"
#include "runner/compiled/tdad-go-report.h"
#include "runner/compiled/tdad-tool-run.h"
#include "runner/tdad-check-failures.h"

#define EVENT(action, test) "{\"Action\":\"" action "\",\"Test\":\"" test "\"}\n"
#define BUILD_OUTPUT(text) "{\"Action\":\"build-output\",\"Output\":\"" text "\\n\"}\n"

static TdadGoReport *
read_go (const char *output)
{
  TdadGoReport *report
      = tdad_go_report_new ("api", "api/cart/a_test.go", (const char *[]){ "TestA", NULL });
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    g_free (tdad_go_report_add_line (report, lines[i]));
  return report;
}

static void
test_go_ends (void)
{
  static const struct {
    const char *output;
    int exit_code;
    gboolean has_canary;
    TdadRunEnd end;
  } cases[] = {
    { EVENT ("run", "TestA") EVENT ("pass", "TestA"), 0, TRUE, TDAD_RUN_COMPLETE },
    { EVENT ("run", "TestA") EVENT ("pass", "TestA"), 0, FALSE, TDAD_RUN_UNSOUND },
    { EVENT ("run", "TestA"), 0, TRUE, TDAD_RUN_UNSOUND },
    { EVENT ("pass", "TestOther"), 0, TRUE, TDAD_RUN_TESTS_BROKEN },
    { "# shop [shop.test]\ncart/a_test.go:6:5: undefined: Total", 2, FALSE, TDAD_RUN_APP_BROKEN },
    { BUILD_OUTPUT ("cart/a_test.go:6:5: undefined: Total"), 1, FALSE, TDAD_RUN_APP_BROKEN },
    { BUILD_OUTPUT ("cart/a.go:3:1: syntax error"), 1, FALSE, TDAD_RUN_APP_BROKEN },
    { "cart/a_test.go:6:5: cannot use 1.5 (untyped float constant) as int value", 1, FALSE,
      TDAD_RUN_APP_BROKEN },
    { "cart/a_test.go:4:2: no required module provides package shop/tax; to add it:", 1, FALSE,
      TDAD_RUN_APP_BROKEN },
    { "cart/a_test.go:5:1: expected declaration, found x", 1, FALSE, TDAD_RUN_TESTS_BROKEN },
    { "cart/a_test.go:6:5: undefined: Total\ncart/a_test.go:7:2: declared and not used: x", 1,
      FALSE, TDAD_RUN_APP_BROKEN },
    { "cart/a_test.go:6:5: undefined: Total\ncart/a_test.go:6:5: too many errors", 1, FALSE,
      TDAD_RUN_APP_BROKEN },
    { "cart/a_test.go:4:2: \"os\" imported and not used", 1, FALSE, TDAD_RUN_TESTS_BROKEN },
    { "cart/a.go:4:2: x.invalid/y@v1.0.0: Get \"https://x.invalid\": dial tcp: no such host", 1,
      FALSE, TDAD_RUN_IMPOSSIBLE },
    { "go: go.mod file not found in current directory", 1, FALSE, TDAD_RUN_IMPOSSIBLE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadGoReport) report = read_go (cases[i].output);
    g_autoptr (TdadResult) result = tdad_result_new ();

    tdad_go_report_conclude (report, cases[i].exit_code, cases[i].has_canary, result);
    if (result->end != cases[i].end)
      g_test_fail_printf ("%s: %s", cases[i].output, result->problem);
  }
}

static void
test_go_siblings (void)
{
  g_autoptr (TdadGoReport) report
      = read_go (BUILD_OUTPUT ("cart/b_test.go:6:5: undefined: Tax")
                     BUILD_OUTPUT ("cart/c_test.go:5:6: TestA redeclared in this block")
                         BUILD_OUTPUT ("\\tcart/a_test.go:5:6: other declaration of TestA")
                             BUILD_OUTPUT ("cart/b.go:1:1: undefined: x"));
  g_autoptr (GPtrArray) broken = tdad_go_report_list_broken_siblings (report);

  g_assert_cmpuint (broken->len, ==, 1);
  g_assert_cmpstr (broken->pdata[0], ==, "api/cart/b_test.go");
}

static void
test_cargo_builds (void)
{
  static const struct {
    const char *output;
    TdadRunEnd end;
  } cases[] = {
    { "warning: unused\n --> tests/a.rs:1:1\n\nerror[E0599]: no method named `sum`\n"
      " --> tests/a.rs:4:7\n\nerror: could not compile `c`\n",
      TDAD_RUN_APP_BROKEN },
    { "error: cannot find macro `sum` in this scope\n --> tests/a.rs:4:7\n", TDAD_RUN_APP_BROKEN },
    { "error[E0765]: unterminated double quote string\n --> tests/a.rs:4:7\n",
      TDAD_RUN_TESTS_BROKEN },
    { "error: expected `;`\n --> tests/common/mod.rs:4:7\n", TDAD_RUN_TESTS_BROKEN },
    { "error: expected `;`\n --> src/lib.rs:4:7\n", TDAD_RUN_APP_BROKEN },
    { "error: linker `cc` not found\n", TDAD_RUN_IMPOSSIBLE },
    { "error: failed to download from `https://x.invalid`\n", TDAD_RUN_IMPOSSIBLE },
    { "", TDAD_RUN_IMPOSSIBLE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadResult) result = tdad_result_new ();

    tdad_cargo_report_blame_build ("", cases[i].output, result);
    if (result->end != cases[i].end)
      g_test_fail_printf ("%s: %s", cases[i].output, result->problem);
  }
}

static void
test_cargo_failures (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();

  tdad_cargo_report_conclude (
      &(TdadCargoReport){
          .workspace = "core",
          .declared = (const char *[]){ "a", "b", "c", NULL },
          .module = "",
          .log
          = "ok m::c\nfailed: panic did not contain expected string\n  panic message: \"ok\" b\n"
            "failed a\n",
          .n_announced = 3,
          .output = "\n---- a stdout ----\nthread 'a' panicked at 'no\nway', tests/t.rs:7:3\n"
                    "\n---- b stdout ----\nthread 'b' (12) panicked at src/lib.rs:2:5:\nok\n"
                    "\nfailures:\n    a\n    b\n",
          .exit_code = 101 },
      result);

  g_assert_cmpint (result->end, ==, TDAD_RUN_COMPLETE);
  g_assert_cmpuint (result->tests->len, ==, 3);

  const TdadTestResult *a = result->tests->pdata[0], *b = result->tests->pdata[1];
  g_assert_cmpstr (((TdadFrame *)a->capture.frames->pdata[0])->file, ==, "core/tests/t.rs");
  g_assert_cmpstr (b->error, ==, "thread 'b' panicked at core/src/lib.rs:2:5:\nok");
}

static void
test_hidden_mistakes (void)
{
  static const struct {
    const char *error;
    gboolean is_hidden;
  } cases[] = {
    { "a:4:2: x declared but not used", TRUE },
    { "a:4:2: declared and not used: x", TRUE },
    { "a:4:2: \"os\" imported and not used", TRUE },
    { "a:4:2: undefined: strings", TRUE },
    { "a:4: used binding `n` isn't initialized", TRUE },
    { "a:4:2: TestA redeclared in this block", FALSE },
    { "a:4: use of deprecated function `c::f`", FALSE },
    { "b/a:4:2: x declared but not used", FALSE },
    { "TypeError: Cart is not a constructor", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadResult) result = tdad_result_new ();

    tdad_tool_blame (result, TRUE, cases[i].error, NULL);
    if (tdad_tool_has_found_hidden_mistake (result, "a") != cases[i].is_hidden)
      g_test_fail_printf ("%s", cases[i].error);
  }
}

/* An edit above it must not make an old failure look new. */
static void
test_doc_test_keeps_its_name (void)
{
  g_autoptr (GPtrArray) failures
      = tdad_check_failures_parse ("test src/lib.rs - add (line 12) ... FAILED\n");

  g_assert_cmpstr (failures->pdata[0], ==, "src/lib.rs - add");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compiled-reports/go-ends", test_go_ends);
  g_test_add_func ("/compiled-reports/go-siblings", test_go_siblings);
  g_test_add_func ("/compiled-reports/cargo-builds", test_cargo_builds);
  g_test_add_func ("/compiled-reports/cargo-failures", test_cargo_failures);
  g_test_add_func ("/compiled-reports/hidden-mistakes", test_hidden_mistakes);
  g_test_add_func ("/compiled-reports/doc-test", test_doc_test_keeps_its_name);
  return g_test_run ();
}
