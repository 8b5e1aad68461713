#include "../support/scratch.h"
#include "runner/evidence/tdad-cortex.h"
#include "runner/evidence/tdad-lines.h"

static TdadExecutedFile *
add_lines (TdadTestResult *test, const char *file, guint first, guint last)
{
  tdad_capture_add_executed (&test->capture, file, first, last);
  return tdad_capture_ensure_executed (&test->capture, file);
}

/* Each file of @test with the lines that only failing tests ran, in order. */
static char *
rank (TdadResult *result, const TdadTestResult *test)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new ();
  GString *text = g_string_new (NULL);

  g_ptr_array_add (results, result);
  tdad_cortex_keep_own_files (scratch_root (), results);
  tdad_cortex_rank (scratch_root (), results);
  for (guint i = 0; i < test->capture.executed->len; i++) {
    const TdadExecutedFile *executed = test->capture.executed->pdata[i];
    g_autofree char *lines = tdad_lines_format (executed->only_failing, 9);

    g_string_append_printf (text, "%s[%s] ", executed->file,
                            executed->origin == TDAD_EXECUTED_BUILT     ? "built"
                            : executed->origin == TDAD_EXECUTED_GUESSED ? "guess"
                                                                        : lines);
  }
  return g_string_free (text, FALSE);
}

static void
test_stack_then_words_then_contrast (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  TdadTestResult *passed = tdad_result_add_test (result, "other", TDAD_TEST_PASSED);
  TdadTestResult *failed = tdad_result_add_test (result, "Carts add up", TDAD_TEST_FAILED);

  for (const char *const *file = (const char *[]){ "a.js", "cart.js", "x.js", NULL }; *file;
       file++) {
    add_lines (passed, *file, 1, 5);
    add_lines (failed, *file, 1, 5);
  }
  add_lines (failed, "x.js", 8, 9);
  add_lines (failed, "data.js", 1, 3)->only_loaded = TRUE;
  add_lines (failed, "node_modules/cart/index.js", 1, 9);
  tdad_capture_add_frame (&failed->capture, "z.js", 4, NULL);

  g_autofree char *order = rank (result, failed);
  g_assert_cmpstr (order, ==, "z.js[] cart.js[] x.js[8-9] a.js[] data.js[] ");
}

static void
test_api_tests_are_no_contrast_to_a_page (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  TdadTestResult *passed = tdad_result_add_test (result, "other", TDAD_TEST_PASSED);
  TdadTestResult *failed = tdad_result_add_test (result, "The cart shows", TDAD_TEST_FAILED);

  add_lines (passed, "assets.js", 1, 5);
  add_lines (failed, "assets.js", 1, 9);
  add_lines (failed, "cart.js", 1, 9)->in_browser = TRUE;

  g_autofree char *order = rank (result, failed);
  g_assert_cmpstr (order, ==, "cart.js[] assets.js[] ");
}

static TdadTestResult *
add_failure (TdadResult *result, const char *title, const char *files)
{
  TdadTestResult *test = tdad_result_add_test (result, title, TDAD_TEST_FAILED);
  g_auto (GStrv) names = g_strsplit (files, " ", -1);

  for (guint i = 0; names[i] != NULL; i++)
    add_lines (test, names[i], 1, 5);
  return test;
}

static void
test_changes_that_ran_come_first (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  TdadTestResult *failed = add_failure (result, "Carts add up", "cart.js a.js money.js z.js");

  tdad_lines_add (add_lines (failed, "money.js", 1, 5)->changed, 5, 6);
  tdad_lines_add (add_lines (failed, "z.js", 1, 5)->changed, 8, 9);

  g_autofree char *order = rank (result, failed);
  g_assert_cmpstr (order, ==, "money.js[] cart.js[] z.js[] a.js[] ");
}

static void
test_the_test_is_no_suspect (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  TdadTestResult *failed = add_failure (result, "Carts add up", "tests/cart-server.js z.js");

  tdad_capture_add_frame (&failed->capture, "e2e/pages/cart.ts", 4, NULL);
  tdad_capture_add_frame (&failed->capture, "e2e/cart.spec.ts", 9, NULL);

  g_autofree char *order = rank (result, failed);
  g_assert_cmpstr (order, ==, "z.js[] tests/cart-server.js[] ");
}

static void
test_a_phrase_beats_its_words (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  TdadTestResult *failed = add_failure (result, "Name already taken", "a.js b.js");

  scratch_write ("a.js", "const taken = 1;\nconst already = 2;\nconst name = 3;\n");
  scratch_write ("b.js", "refuse('That name is already taken');\n");

  g_autofree char *order = rank (result, failed);
  g_assert_cmpstr (order, ==, "b.js[] a.js[] ");
}

static void
test_other_failures_break_a_tie (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  TdadTestResult *failed = add_failure (result, "It works", "a.js shuffle.js");

  add_failure (result, "Options are shuffled", "a.js shuffle.js");

  g_autofree char *order = rank (result, failed);
  g_assert_cmpstr (order, ==, "shuffle.js[] a.js[] ");
}

/* A timer that fired in one test only must not outweigh all words. */
static void
test_a_stray_line_weighs_little (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  TdadTestResult *passed = tdad_result_add_test (result, "other", TDAD_TEST_PASSED);
  TdadTestResult *failed = add_failure (result, "Carts add up", "cart.js clock.js a.js");

  add_lines (passed, "a.js", 1, 5);
  add_lines (passed, "cart.js", 1, 5);
  add_lines (passed, "clock.js", 1, 4);

  g_autofree char *order = rank (result, failed);
  g_assert_cmpstr (order, ==, "cart.js[] clock.js[5] a.js[] ");
}

static void
write_project (void)
{
  const char *init[] = { "git", "init", "--quiet", NULL };
  const char *add[] = { "git", "add", "build", "src", NULL };
  g_autofree char *minified = g_strnfill (1000, ';');

  scratch_write (".gitignore", "lib/\n.next/\ngenerated/\n");
  scratch_write ("build/tool.js", "own();");
  scratch_write ("public/app.js", minified);
  scratch_write ("src/cart/total.ts", "export const total = () => offer.percent;");
  scratch_write ("src/report/total.ts", "export const sum = 1;");
  scratch_write ("src/greet.ts", "export const greet = 'Hello';");
  for (guint i = 0; i < 2; i++)
    g_assert_true (g_spawn_sync (scratch_root (), (char **)(i == 0 ? init : add), NULL,
                                 G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
}

static void
test_build_output (void)
{
  static const struct {
    const char *ran, *rows;
  } cases[] = {
    { ".next/server/webpack-runtime.js generated/client.js public/vendor/a.js src/greet.ts",
      "src/greet.ts[] " },
    { "build/tool.js", "build/tool.js[] " },
    { "lib/cart/total.js", "src/cart/total.ts[guess] lib/cart/total.js[built] " },
    { "public/app.js src/greet.ts",
      "src/cart/total.ts[guess] src/greet.ts[] public/app.js[built] " },
    { ".next/1.js .next/2.js .next/3.js",
      "src/cart/total.ts[guess] .next/1.js[built] .next/2.js[built] " },
  };

  write_project ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadResult) result = tdad_result_new ();
    TdadTestResult *failed = tdad_result_add_test (result, "It pays", TDAD_TEST_FAILED);
    g_auto (GStrv) files = g_strsplit (cases[i].ran, " ", -1);

    g_ptr_array_add (failed->capture.page_errors, g_strdup ("TypeError: reading 'percent'"));
    for (guint j = 0; files[j] != NULL; j++)
      add_lines (failed, files[j], 1, 1);

    g_autofree char *rows = rank (result, failed);
    g_assert_cmpstr (rows, ==, cases[i].rows);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/cortex/stack-then-words-then-contrast", test_stack_then_words_then_contrast);
  g_test_add_func ("/cortex/api-tests-are-no-contrast", test_api_tests_are_no_contrast_to_a_page);
  g_test_add_func ("/cortex/changes-that-ran-come-first", test_changes_that_ran_come_first);
  g_test_add_func ("/cortex/the-test-is-no-suspect", test_the_test_is_no_suspect);
  g_test_add_func ("/cortex/a-phrase-beats-its-words", test_a_phrase_beats_its_words);
  g_test_add_func ("/cortex/other-failures-break-a-tie", test_other_failures_break_a_tie);
  g_test_add_func ("/cortex/a-stray-line-weighs-little", test_a_stray_line_weighs_little);
  g_test_add_func ("/cortex/build-output", test_build_output);
  return g_test_run ();
}
