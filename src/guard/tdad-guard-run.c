/* Running one test file for a conversation, and telling the agent what came of it. */

#include "guard/tdad-guard-run.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "guard/tdad-lone-run.h"
#include "guard/tdad-pairing.h"
#include "guard/tdad-source-kind.h"
#include "guard/tdad-test-text.h"
#include "proof/tdad-version.h"
#include "stack/tdad-runner-kinds.h"

#define DEFAULT_TIMEOUT_SECONDS 60
#define MAX_FAILURES_SAID 3
#define MAX_TITLE_CHARS 100
#define MAX_ERROR_CHARS 240
/* `a.c:3`, `A.cs(3`, Maven's `A.java:[3` or Python's `a.py", line 3`, to the end of the line. */
#define PLACE "(?<![^\\s\"(])([^\\s\"(:]++)(?::\\[?|\\(|\", line )\\d(?!.*\\bwarning\\b).*"

/* A run, and the file as it was before it. */
typedef struct {
  char *text;
  char *version;
  TdadResult *result; /* NULL if there is no such file */
  gboolean has_started;
  gboolean timed_out;
} Attempt;

static void
clear_attempt (Attempt *self)
{
  g_free (self->text);
  g_free (self->version);
  g_clear_pointer (&self->result, tdad_result_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Attempt, clear_attempt)

gboolean
tdad_guard_can_run (const TdadGuard *self, const char *test)
{
  g_autofree char *text = tdad_file_read_text (self->root, test, NULL);
  const TdadRunnerKind *runner = tdad_runner_detect_in_test (text);

  return runner == NULL || !runner->is_end_to_end;
}

GPtrArray *
tdad_guard_find_tests (const TdadGuard *self, const char *path)
{
  GPtrArray *tests = tdad_pairing_find_tests (self->root, self->config, path);

  for (guint i = tests->len; i > 0; i--)
    if (!tdad_guard_can_run (self, tests->pdata[i - 1]))
      g_ptr_array_remove_index (tests, i - 1);
  return tests;
}

/* The setting's own default is for browser tests, and too long to keep an agent waiting. */
static guint
get_timeout (const TdadGuard *self)
{
  g_autoptr (JsonObject) json = tdad_json_read (self->root, TDAD_CONFIG_FILE, NULL);
  gboolean is_set
      = tdad_json_get_number (tdad_json_get_object (json, "test"), "timeoutSeconds", 0) > 0;
  gint64 wanted = is_set ? self->config->test_timeout_seconds : DEFAULT_TIMEOUT_SECONDS;
  gint64 left = (self->deadline - g_get_monotonic_time ()) / G_TIME_SPAN_SECOND;

  return (guint)CLAMP (left, 0, wanted);
}

static gboolean
is_tested_by (const TdadGuard *self, const char *file, const char *test)
{
  g_autofree char *path = tdad_file_resolve (self->root, file, NULL);

  if (path == NULL
      || tdad_source_kind_of (self->root, self->config, path) != TDAD_SOURCE_IMPLEMENTATION)
    return FALSE;

  g_autoptr (GPtrArray) tests = tdad_pairing_find_tests (self->root, self->config, path);
  return g_ptr_array_find_with_equal_func (tests, test, g_str_equal, NULL);
}

/* A compiler that stops in the implementation leaves no report, just as a broken runner does. */
static void
blame_implementation (const TdadGuard *self, const char *test, TdadResult *result)
{
  g_autofree char *output = g_strdup (result->detail != NULL ? result->detail : "");
  g_autoptr (GRegex) place = g_regex_new (PLACE, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (place, output, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *line = g_match_info_fetch (match, 0);
    g_autofree char *file = g_match_info_fetch (match, 1);

    if (is_tested_by (self, file, test)) {
      g_autofree char *problem = g_strdup_printf ("the code under test does not load: %s", line);
      tdad_result_set_end (result, TDAD_RUN_APP_BROKEN, problem, output);
      return;
    }
  }
}

static void
attempt_run (const TdadGuard *self, const char *path, const TdadRunnerChoice *choice,
             Attempt *attempt)
{
  g_autofree char *file = g_build_filename (self->root, path, NULL);
  guint seconds = get_timeout (self);
  gint64 start = g_get_monotonic_time ();

  if (!g_file_test (file, G_FILE_TEST_IS_REGULAR))
    return;
  attempt->text = tdad_file_read_text (self->root, path, NULL);
  attempt->version = tdad_version_of_file (file);
  if (seconds > 0) {
    attempt->result = tdad_lone_run (self->root, choice, path, seconds, &attempt->has_started);
    attempt->timed_out = attempt->result->end == TDAD_RUN_UNSOUND
                         && g_get_monotonic_time () - start >= seconds * G_TIME_SPAN_SECOND;
    if (attempt->result->end == TDAD_RUN_IMPOSSIBLE)
      blame_implementation (self, path, attempt->result);
  } else {
    attempt->result = tdad_result_new_ended (
        TDAD_RUN_IMPOSSIBLE, "other tests have used up the time that a hook has", NULL);
  }
}

/* An endless loop, an exit() or a signature that the test does not compile against can only be
 * fixed in the implementation. A runner that is itself broken says so. */
static gboolean
may_be_implementations_fault (const Attempt *attempt, const char *test)
{
  const char *output = attempt->result->detail != NULL ? attempt->result->detail : "";
  g_autofree char *name = g_path_get_basename (test);
  g_autofree char *place = g_strconcat (name, ":", NULL);
  gboolean died_in_test
      = attempt->result->end == TDAD_RUN_IMPOSSIBLE && strstr (output, place) != NULL;

  if (attempt->result->end == TDAD_RUN_TESTS_BROKEN || died_in_test)
    return !g_regex_match_simple ("(?i)cannot find (module|package)|no module", output, 0, 0);
  return attempt->timed_out
         || (attempt->has_started && attempt->result->end == TDAD_RUN_IMPOSSIBLE
             && !g_regex_match_simple ("(?i)error|no module|not found", output, 0, 0));
}

static void
record (TdadTrackedTest *test, const Attempt *attempt, const TdadGuardRun *run)
{
  g_autoptr (GHashTable) declared = tdad_test_text_list_titles (test->path, attempt->text);
  gboolean worked_as_it_is
      = tdad_guard_state_is_open (test->state) && g_strcmp0 (test->version, attempt->version) == 0;

  test->is_touched |= run->touches;
  if (attempt->result == NULL) {
    tdad_tracked_test_record_absence (test);
    return;
  }
  tdad_tracked_test_record (test, attempt->result, attempt->timed_out, declared);
  g_free (test->version);
  test->version = g_strdup (attempt->version);
  if (test->state != TDAD_GUARD_BLOCKED || !may_be_implementations_fault (attempt, test->path))
    g_clear_pointer (&test->culprit, g_free);
  else if (worked_as_it_is && test->culprit == NULL)
    test->culprit = g_strdup (run->edited);
}

/* The error message without the code and the stack around it. pytest prints those first. */
static char *
dup_message (const char *error)
{
  const char *start = strstr (error, "\nE   ") != NULL ? strstr (error, "\nE   ") : error;
  g_autoptr (GRegex) spacing = g_regex_new ("(^E |\\s)+", G_REGEX_MULTILINE, 0, NULL);
  g_auto (GStrv) parts = g_regex_split_simple ("\\n(?:    at |>? +\\d+ \\|)", start, 0, 0);
  g_autofree char *words
      = g_regex_replace_literal (spacing, parts[0] != NULL ? parts[0] : "", -1, 0, " ", 0, NULL);

  return tdad_text_to_line (words, MAX_ERROR_CHARS);
}

static void
say_failures (TdadGuard *self, const TdadResult *result)
{
  for (guint i = 0, said = 0; i < result->tests->len && said < MAX_FAILURES_SAID; i++) {
    const TdadTestResult *test = result->tests->pdata[i];

    if (test->outcome != TDAD_TEST_FAILED)
      continue;

    g_autofree char *cause = dup_message (test->error != NULL ? test->error : "");
    g_autofree char *title = tdad_text_to_line (test->title, MAX_TITLE_CHARS);
    tdad_guard_say (self, "- %s%s%s", title, cause[0] != '\0' ? ": " : "", cause);
    said++;
  }
}

static const char *
get_next_step (const TdadTrackedTest *test)
{
  switch (test->state) {
  case TDAD_GUARD_RED:
    return "Next: change the implementation until it passes.";
  case TDAD_GUARD_GREEN:
    return test->was_red ? "Next: refactor, or write the next failing test."
                         : "It has not been seen to fail. For new behaviour, add a test that does.";
  case TDAD_GUARD_BLOCKED:
    return test->culprit != NULL
               ? "Your last edit caused this. Fix that file; it stays writable."
               : "Fix the test or its runner. Its implementation cannot be edited until then.";
  case TDAD_GUARD_IDLE:
    break;
  }
  return "Its implementation cannot be edited until a test in it runs.";
}

static void
report (TdadGuard *self, TdadTrackedTest *test, const Attempt *attempt, const TdadGuardRun *run)
{
  g_autoptr (GPtrArray) dropped = tdad_text_set_list (test->dropped);
  g_autofree char *titles = tdad_text_list (dropped);
  g_autofree char *reading = tdad_test_text_find_structural (attempt->text);

  tdad_guard_say_state (self, test);
  if (attempt->result != NULL)
    say_failures (self, attempt->result);
  if (dropped->len > 0)
    tdad_guard_say (self, "Skipping or deleting a test does not make it pass. Restore: %s", titles);
  else
    tdad_guard_say (self, "%s", get_next_step (test));
  if (run->edited != NULL || !run->touches)
    return;
  if (reading != NULL && !test->is_reviewed)
    tdad_guard_say (self,
                    "Advice: this test is STRUCTURAL. It reads source code as text (%s), so it can "
                    "pass while the code is broken. Make it BEHAVIOURAL: run the code, and assert "
                    "on what it does.",
                    reading);
  test->is_reviewed = reading != NULL;
}

static TdadTrackedTest *
copy_test (const TdadTrackedTest *test)
{
  g_autoptr (JsonObject) json = json_object_new ();

  tdad_tracked_test_to_json (test, json);
  return tdad_tracked_test_from_json (json);
}

static TdadTrackedTest *
new_blocked (TdadGuard *self, const char *path, const TdadGuardRun *run, const GError *error)
{
  TdadTrackedTest *test = tdad_tracked_test_new (path);
  g_autoptr (TdadResult) result = tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);

  tdad_tracked_test_record (test, result, FALSE, NULL);
  if (run->reports)
    tdad_guard_say_state (self, test);
  return test;
}

TdadTrackedTest *
tdad_guard_run (TdadGuard *self, const char *path, const TdadGuardRun *run)
{
  g_auto (TdadRunnerChoice) choice = tdad_runner_choose (self->root, self->config, path);
  g_autoptr (GError) error = NULL;
  /* Held until the result is saved, so that an older one cannot overwrite a newer. */
  g_autoptr (TdadLock) turn = tdad_lone_run_take_turn (self->root, &choice, path, &error);
  g_auto (Attempt) attempt = { 0 };

  if (turn == NULL || !tdad_problems_check (self->problems, TDAD_CONFIG_FILE, &error))
    return new_blocked (self, path, run, error);
  attempt_run (self, path, &choice, &attempt);

  g_autoptr (TdadConversation) conversation = tdad_guard_edit (self, &error);
  if (conversation == NULL)
    return new_blocked (self, path, run, error);

  TdadTrackedTest *test = tdad_conversation_ensure_test (conversation, path);
  gboolean is_retired = test->state == TDAD_GUARD_GREEN && run->edited != NULL
                        && !tdad_file_exists (self->root, run->edited);
  record (test, &attempt, run);
  /* Code that worked may be deleted, and then its test. */
  test->owes_pass &= !is_retired;
  if (run->reports)
    report (self, test, &attempt, run);
  if (!tdad_conversation_save (conversation, &error))
    return new_blocked (self, path, run, error);
  return copy_test (test);
}
