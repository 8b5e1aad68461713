#include "runner/tdad-check-failures.h"

static char *
join (GPtrArray *failures)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < failures->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", (char *)failures->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
test_known_tools (void)
{
  static const char *const cases[][2] = {
    { "ok 1 - a\nnot ok 2 - adds 2\nnot ok 3 - later # TODO\n# fail 1", "adds 2" },
    { "✔ a (1.2ms)\n✖ adds (0.8ms)\n✖ failing tests:\n", "adds" },
    { " FAIL  test/a.test.ts > sum > adds\nAssertionError: no\n ❯ test/a.test.ts:3:9\n",
      "test/a.test.ts > sum > adds" },
    { "FAIL test/a.test.js (5.1 s)\n  ● sum › adds\n  ● Console\n", "test/a.test.js|sum › adds" },
    { "  1 failing\n\n  1) sum adds:\n", "sum adds:" },
    { "tests/test_a.py:3: in test_adds\ntests/test_a.py:9: AssertionError\n"
      "FAILED tests/test_a.py::test_adds[1 2] - assert 0x7f\nERROR tests/test_b.py\n",
      "tests/test_a.py::test_adds[1 2]|tests/test_b.py" },
    { "== FAILURES ==\ntest_a.py:9: Failed\n== warnings summary ==\n  a.py:3: UserWarning: old\n"
      "== short test summary info ==\nFAILED test_a.py::test_adds\n",
      "test_a.py::test_adds" },
    { "--- FAIL: TestAdds (0.00s)\n    a_test.go:9: got 0xc0001\n", "TestAdds" },
    { "not ok 1 - old\nBail out! no database\n", "old|Bail out!" },
    { "Vitest caught 2 unhandled errors during the test run.\n", "unhandled error" },
    { "FAIL: test_adds (a.Sum)\nFAILED (failures=1)\n", "test_adds (a.Sum)" },
    { "--- FAIL: TestAdds (0.00s)\nFAIL\nFAIL\ta/b\t0.002s\n", "TestAdds|a/b" },
    { "test sum::adds ... FAILED\nerror: test failed, to rerun\n", "sum::adds" },
    { "error[E0425]: no `x`\n --> src/a.rs:3:5\nerror: could not compile `a` due to 1\n",
      "src/a.rs: error[E0425]: no `x`" },
    { "src/a.ts(3,5): error TS2304: No 'x'.\n", "src/a.ts: error TS2304: No 'x'." },
    { "src/a.js\n  3:1  error  No debugger  no-debugger\n  4:1  warning  Meh  x\n✖ 2 problems\n",
      "src/a.js: No debugger no-debugger" },
    { "F401 [*] `os` is unused\n --> a.py:1:8\nb.py:2:1: E302 blank\nc.py:3: note: see\n",
      "a.py: F401 [*] `os` is unused|b.py: E302 blank" },
    { "unformatted: File would be reformatted\n  --> a1.py:5:1\n   |\n5 + x\n",
      "a1.py: unformatted: File would be reformatted" },
    { "a.ts:1:1 lint/style/useConst  FIXABLE  ━━━━\n\n  ! Only a warning.\n"
      "a.ts:2:3 lint/suspicious/noDebugger ━━━━\n\n  × No.\nb.ts format ━━━━\n\n  × Differs.\n"
      "check ━━━━\n\n  × Some errors were emitted.\n",
      "a.ts lint/suspicious/noDebugger|b.ts format" },
    { "[warn] src/a.ts\n[warn] Code style issues found in 1 file.\n", "src/a.ts" },
    { "Diff in src/a.rs:3:\n x\nDiff in src/a.rs:9:\n", "Diff in src/a.rs:" },
    { "packages/a test:  FAIL  a.test.ts > adds\n@x/b:lint: [warn] b.ts\n",
      "a.test.ts > adds|b.ts" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) failures = tdad_check_failures_parse (cases[i][0]);
    g_autofree char *joined = join (failures);
    g_assert_cmpstr (joined, ==, cases[i][1]);
  }
}

static void
test_unknown_tools (void)
{
  const char *output
      = "checking 12 files\nno tabs in v2/a1.c\ncase 7 failed after 3 tries\nb: ok\n";
  g_autoptr (GPtrArray) of_linter = tdad_check_failures_guess (output, TDAD_CHECK_LINT);
  g_autoptr (GPtrArray) of_tests = tdad_check_failures_guess (output, TDAD_CHECK_TEST);
  g_autofree char *linter = join (of_linter);
  g_autofree char *tests = join (of_tests);

  g_assert_cmpstr (linter, ==, "no tabs in v2/a1.c|case failed after tries");
  g_assert_cmpstr (tests, ==, "case failed after tries");
}

static void
test_without_passes (void)
{
  g_autofree char *rest = tdad_check_output_dup_without_passes (
      "   ✓ a 1ms\n   × b\nok 3 - c\nnot ok 4 - d\nlibs/x test:  ✓ e\ntest f ... ok\n"
      "t.py::g PASSED [ 5%]\n1 failed");

  g_assert_cmpstr (rest, ==, "   × b\nnot ok 4 - d\n1 failed");
}

static void
test_new_failures (void)
{
  g_autoptr (GPtrArray) before = tdad_check_failures_parse ("a.py:1:1: E1 x\nb.py:1:1: E2 y\n");
  g_autoptr (GPtrArray) now
      = tdad_check_failures_parse ("a.py:7:1: E1 x\na.py:9:1: E1 x\nc.py:1:1: E3 z\n");
  g_autoptr (GPtrArray) fresh = tdad_check_failures_list_new (now, before);
  g_autofree char *joined = join (fresh);

  g_assert_cmpstr (joined, ==, "a.py: E1 x|c.py: E3 z");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/check-failures/known-tools", test_known_tools);
  g_test_add_func ("/check-failures/unknown-tools", test_unknown_tools);
  g_test_add_func ("/check-failures/without-passes", test_without_passes);
  g_test_add_func ("/check-failures/new", test_new_failures);
  return g_test_run ();
}
