#include "guard/tdad-go-test.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "guard/tdad-test-text.h"
#include "process/tdad-wait.h"
#include "runner/tdad-error-text.h"

#define MAX_OUTPUT ((gsize)4 * 1024 * 1024)
/* A test that uses what is not written yet, or not with these types. */
#define NOT_WRITTEN                                                                                \
  "undefined|unknown field|no required module|is not in (std|GOROOT)|no non-test Go files"         \
  "|(not enough|too many) arguments|assignment mismatch|\\(no value\\) used as value"              \
  "|cannot use .* as |mismatched types"

/* @printed holds what came since the last test ended. */
static void
take_event (TdadResult *result, JsonObject *event, GString *printed)
{
  const char *action = tdad_json_get_string (event, "Action");
  const char *test = tdad_json_get_string (event, "Test");
  const char *output = tdad_json_get_string (event, "Output");
  gboolean has_failed = g_strcmp0 (action, "fail") == 0;
  gboolean is_skipped = g_strcmp0 (action, "skip") == 0;

  if (output != NULL && !g_regex_match_simple ("^\\s*(===|---) ", output, 0, 0))
    g_string_append (printed, output);
  if (test == NULL || !(has_failed || is_skipped || g_strcmp0 (action, "pass") == 0))
    return;

  TdadTestResult *added = tdad_result_add_test (
      result, test,
      has_failed ? TDAD_TEST_FAILED : (is_skipped ? TDAD_TEST_SKIPPED : TDAD_TEST_PASSED));
  if (has_failed && printed->len > 0)
    added->error = g_strdup (printed->str);
  g_string_truncate (printed, 0);
}

static void
blame (const char *folder, const char *printed, TdadResult *result)
{
  g_autoptr (GRegex) place
      = g_regex_new ("^(?:\\./)?(\\S+\\.go):\\d+:.*", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (place, printed, 0, &match)) {
    g_autofree char *cause = tdad_error_text_dup_headline (folder, printed);
    g_autofree char *problem = g_strdup_printf ("`go test` failed: %s", cause);
    tdad_result_set_end (result, result->tests->len > 0 ? TDAD_RUN_UNSOUND : TDAD_RUN_IMPOSSIBLE,
                         problem, printed);
    return;
  }

  g_autofree char *line = g_match_info_fetch (match, 0);
  g_autofree char *file = g_match_info_fetch (match, 1);
  gboolean is_tests_fault
      = g_str_has_suffix (file, "_test.go") && !g_regex_match_simple (NOT_WRITTEN, printed, 0, 0);
  g_autofree char *problem = g_strdup_printf (
      is_tests_fault ? "the tests do not load: %s" : "the code under test does not load: %s", line);
  tdad_result_set_end (result, is_tests_fault ? TDAD_RUN_TESTS_BROKEN : TDAD_RUN_APP_BROKEN,
                       problem, printed);
}

TdadResult *
tdad_go_test_parse (const char *folder, const char *output, int exit_code)
{
  TdadResult *result = tdad_result_new ();
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  g_autoptr (GString) printed = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++) {
    g_autoptr (JsonObject) event = **line == '{' ? tdad_json_parse (*line, NULL) : NULL;

    /* Before Go 1.24, the compiler's errors are plain text. */
    if (event != NULL)
      take_event (result, event, printed);
    else
      g_string_append_printf (printed, "%s\n", *line);
  }
  if (exit_code != 0 && tdad_result_count (result, TDAD_TEST_FAILED) == 0)
    blame (folder, printed->str, result);
  return result;
}

static void
keep_output (GBytes *bytes, gpointer output)
{
  tdad_text_keep_tail (output, bytes, MAX_OUTPUT);
}

static char *
dup_selection (const char *root, const char *test)
{
  g_autofree char *text = tdad_file_read_text (root, test, NULL);
  g_autoptr (GHashTable) titles = tdad_test_text_list_titles (test, text);
  g_autoptr (GPtrArray) sorted = tdad_text_set_list (titles);
  g_autofree char *any = g_strjoinv ("|", (GStrv)sorted->pdata);

  return g_strdup_printf ("-run=^(%s)$", any);
}

TdadResult *
tdad_go_test_run (const char *root, const char *test, guint timeout_seconds)
{
  g_autofree char *file = g_build_filename (root, test, NULL);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *selection = dup_selection (root, test);
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadProcess) process = tdad_process_start (
      &(TdadLaunch){ .argv = (const char *[]){ "go", "test", "-json", "-count=1", "-vet=off",
                                               selection, ".", NULL },
                     .folder = folder },
      &error);

  if (process == NULL)
    return tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);
  tdad_process_forward_output (process, keep_output, output);

  TdadWaitEnd end = tdad_waiter_wait (waiter, process, timeout_seconds * (gint64)1000);
  tdad_waiter_finish (waiter, process);

  g_autofree char *text = tdad_text_from_output (output->str, output->len);
  g_autofree char *overdue = g_strdup_printf (
      "the tests did not end within %d s (test.timeoutSeconds)", (int)timeout_seconds);
  return end == TDAD_WAIT_DONE
             ? tdad_go_test_parse (folder, text, tdad_process_get_exit_code (process))
             : tdad_result_new_ended (TDAD_RUN_UNSOUND, overdue, NULL);
}
