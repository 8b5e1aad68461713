#include "runner/tdad-file-run.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-config-runner.h"
#include "runner/compiled/tdad-cargo-run.h"
#include "runner/compiled/tdad-go-run.h"
#include "runner/evidence/tdad-excerpt.h"
#include "runner/tdad-canary.h"
#include "runner/tdad-error-text.h"
#include "runner/tdad-file-report.h"
#include "runner/tdad-run-folder.h"
#include "runner/tdad-runner-command.h"
#include "runner/tdad-variant.h"
#include <glib/gi18n.h>

#define FOCUSED                                                                                    \
  "^\\s*((test|it|describe|suite|context|specify)(\\.\\w+)*\\.only\\b"                             \
  "|f(it|describe)(\\.each\\b|\\s*\\(\\s*['\"`])"                                                  \
  "|(test|it|describe|suite)\\(.*\\{\\s*only:\\s*true)"

/* Jest's memory grows with each file that it runs. */
#define MAX_SHARERS 50
#define POLL_MS 100

/* One start of the runner, and what came of it. */
typedef struct {
  const TdadTestBed *bed;
  const char *file; /* relative to the root */
  TdadRunFolder *folder;
  TdadWaitEnd end;
  int exit_code;
  char *output;
} Invocation;

static void
clear_invocation (Invocation *self)
{
  g_clear_pointer (&self->folder, tdad_run_folder_free);
  g_free (self->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Invocation, clear_invocation)

static TdadProcess *
start (Invocation *self, const char *const *files, const char *covered_tests, GError **error)
{
  const TdadTestBed *bed = self->bed;
  g_auto (GStrv) variables = g_strdupv ((GStrv)tdad_servers_get_variables (bed->servers));
  g_auto (GStrv) argv = NULL;
  g_autofree char *start_in = NULL;
  TdadProcess *process = NULL;

  if (g_cancellable_set_error_if_cancelled (tdad_waiter_get_cancellable (bed->waiter), error))
    return NULL;
  self->folder = tdad_run_folder_new (bed->project->root, error);
  if (self->folder == NULL)
    return NULL;
  argv = tdad_runner_prepare (bed->project, tdad_run_folder_get_path (self->folder), files,
                              covered_tests, &variables, &start_in, error);
  if (argv != NULL)
    process = tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                                 .folder = start_in,
                                                 .variables = (const char *const *)variables },
                                  error);
  if (process != NULL && covered_tests == NULL)
    tdad_process_forward_output (process, bed->on_output, bed->output_data);
  return process;
}

static void
finish (Invocation *self, TdadProcess *process)
{
  tdad_waiter_finish (self->bed->waiter, process);
  self->exit_code = tdad_process_get_exit_code (process);
  self->output = tdad_process_dup_tail (process);
}

static gint64
get_timeout_ms (const TdadTestBed *bed)
{
  return bed->project->config->test_timeout_seconds * (gint64)1000;
}

static gboolean
invoke (Invocation *self, const char *covered_tests, GError **error)
{
  g_autoptr (TdadProcess) process
      = start (self, (const char *[]){ self->file, NULL }, covered_tests, error);

  if (process == NULL)
    return FALSE;
  self->end = tdad_waiter_wait (self->bed->waiter, process, get_timeout_ms (self->bed));
  finish (self, process);
  return TRUE;
}

static const TdadRunnerKind *
get_kind (const Invocation *run)
{
  return tdad_config_get_runner (run->bed->project->config);
}

/* gotestsum reports a package that does not build as a count of errors, or as a failed test named
 * TestMain. Only the console has the compiler's errors. */
static TdadFileReport *
parse_junit (GBytes *xml, const Invocation *run)
{
  TdadFileReport *report = tdad_file_report_parse_junit (xml, run->file);
  GPtrArray *tests = report->result->tests;
  gboolean is_go = g_str_has_suffix (run->file, "_test.go");
  gboolean has_failed_outside = is_go && tests->len == 0 && report->error != NULL;

  for (guint i = tests->len; is_go && i-- > 0;) {
    const TdadTestResult *test = tests->pdata[i];

    if (test->outcome == TDAD_TEST_FAILED && g_str_equal (test->title, "TestMain")) {
      g_ptr_array_remove_index (tests, i);
      has_failed_outside = TRUE;
    }
  }
  if (has_failed_outside) {
    g_free (report->error);
    report->error = g_strdup ("");
  }
  return report;
}

static TdadFileReport *
read_report (const Invocation *run)
{
  const char *root = run->bed->project->root;
  gboolean is_junit = get_kind (run)->command.report == TDAD_REPORT_JUNIT;
  g_autofree char *path = g_build_filename (tdad_run_folder_get_path (run->folder),
                                            is_junit ? TDAD_JUNIT_FILE : TDAD_EVENTS_FILE, NULL);
  g_autoptr (GBytes) xml = is_junit ? tdad_file_read (root, path, NULL) : NULL;
  g_autofree char *text = is_junit ? NULL : tdad_file_read_text (root, path, NULL);

  return is_junit ? parse_junit (xml, run) : tdad_file_report_parse_events (text);
}

static TdadResult *
read_dead_canary (const Invocation *run)
{
  return tdad_canary_read (run->bed->project->root, tdad_run_folder_get_path (run->folder));
}

static char *
describe_missing_report (const Invocation *run)
{
  const char *label = get_kind (run)->label;
  g_autofree char *cause = tdad_error_text_dup_headline (run->bed->project->root, run->output);

  /* A test.command may start any runner. */
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if ((*kind)->command.missing_output != NULL
        && strstr (run->output, (*kind)->command.missing_output) != NULL)
      return g_strdup (_ ((*kind)->command.missing_advice));
  if (run->exit_code != 0)
    return g_strdup_printf (_("%s ended without a complete report, with exit code %d; check its "
                              "installation and configuration: %s"),
                            label, run->exit_code, cause);
  if (tdad_runner_kind_needs_command (get_kind (run)))
    return g_strdup_printf (_("test.command ended without a complete report; it must write JUnit "
                              "XML, under %d MB, to {report}"),
                            TDAD_FILE_LIMIT_MB);
  return g_strdup_printf (_("%s ended without a complete report; the tests or the code under test "
                            "must not exit the process"),
                          label);
}

static void
judge (const Invocation *run, const TdadFileReport *report)
{
  const TdadProject *project = run->bed->project;
  const char *label = get_kind (run)->label;
  TdadResult *result = report->result;
  gboolean is_spotless = tdad_result_count (result, TDAD_TEST_PASSED) == result->tests->len;
  g_autoptr (TdadResult) dead_canary = read_dead_canary (run);
  g_autofree char *problem = NULL;
  TdadRunEnd end = TDAD_RUN_UNSOUND;

  if (run->end == TDAD_WAIT_CANCELLED) {
    tdad_result_set_end (result, TDAD_RUN_CANCELLED, _("the run was stopped"), NULL);
  } else if (run->end == TDAD_WAIT_TIMED_OUT) {
    problem = g_strdup_printf (_("the tests did not end within %d s (test.timeoutSeconds)"),
                               (int)project->config->test_timeout_seconds);
  } else if (tdad_runner_kind_needs_command (get_kind (run)) && run->exit_code != 0
             && result->tests->len == 0 && report->error == NULL
             && tdad_error_text_is_about (run->file, run->output)) {
    /* A compiler ends the command before there is anything to report. */
    tdad_error_text_blame (project->root, run->file, run->output, result);
  } else if (!report->is_whole) {
    end = TDAD_RUN_IMPOSSIBLE;
    problem = report->error != NULL && get_kind (run)->command.report == TDAD_REPORT_JUNIT
                      && report->error[0] != '\0'
                  ? g_strdup (report->error)
                  : describe_missing_report (run);
  } else if (report->stray_module != NULL) {
    end = TDAD_RUN_IMPOSSIBLE;
    problem = g_strdup_printf (_("Python imported %s from another checkout; give each worktree an "
                                 "environment of its own with worktree.setup"),
                               report->stray_module);
  } else if (report->error != NULL) {
    tdad_error_text_blame (project->root, run->file,
                           report->error[0] != '\0' ? report->error : run->output, result);
  } else if (dead_canary != NULL) {
    tdad_result_set_end (result, dead_canary->end, dead_canary->problem, NULL);
  } else if (run->exit_code != 0 && is_spotless && result->tests->len > 0) {
    problem = g_strdup_printf (_("%s exited with code %d although no test failed"), label,
                               run->exit_code);
  } else if (tdad_result_count (result, TDAD_TEST_UNFINISHED) > 0) {
    problem = g_strdup_printf (_("%s did not get to every test"), label);
  }
  if (problem != NULL)
    tdad_result_set_end (result, end, problem, run->output);
}

static char *
dup_title_pattern (const TdadResult *result, TdadTestOutcome outcome)
{
  GString *pattern = g_string_new (NULL);

  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    g_autofree char *own = g_regex_escape_string (tdad_test_result_get_own_title (test), -1);

    if (test->outcome == outcome)
      g_string_append_printf (pattern, "%s(^| )%s$", pattern->len > 0 ? "|" : "", own);
  }
  return g_string_free (pattern, pattern->len == 0);
}

/* Coverage gets a test run of its own. Measuring rewrites the code, so it must not affect the
 * verdict. */
static void
add_coverage (const TdadTestBed *bed, const char *file, TdadResult *result, TdadTestOutcome outcome)
{
  g_autofree char *pattern = dup_title_pattern (result, outcome);
  g_auto (Invocation) run = { .bed = bed, .file = file };

  if (pattern == NULL || !invoke (&run, pattern, NULL))
    return;

  g_autofree char *path
      = g_build_filename (tdad_run_folder_get_path (run.folder), TDAD_COVERAGE_FILE, NULL);
  g_autoptr (JsonObject) coverage = tdad_json_read (bed->project->root, path, NULL);
  for (guint i = 0; coverage != NULL && i < result->tests->len; i++) {
    TdadTestResult *test = result->tests->pdata[i];
    if (test->outcome == outcome)
      tdad_file_report_add_coverage (&test->capture, coverage);
  }
}

/* Jest and Node have no option that forbids `.only`, so the source is searched. A `fit` without a
 * title, or in Python, is a function of the app. */
static gboolean
has_focused_test (const TdadProject *project, const char *file)
{
  g_autofree char *text = tdad_file_read_text (project->root, file, NULL);

  return text != NULL && !g_str_has_suffix (file, ".py")
         && g_regex_match_simple (FOCUSED, text, G_REGEX_MULTILINE, 0);
}

static gboolean
wants_coverage (const TdadTestBed *bed)
{
  GStrv variables = (GStrv)tdad_servers_get_variables (bed->servers);

  return !bed->skips_coverage
         && g_strcmp0 (g_environ_getenv (variables, TDAD_CAPTURE_VARIABLE), "off") != 0;
}

static void
digest_errors (const char *root, TdadResult *result)
{
  for (guint i = 0; i < result->tests->len; i++) {
    tdad_error_text_digest (root, result->tests->pdata[i]);
    tdad_excerpt_ensure (root, result->tests->pdata[i]);
  }
}

static TdadResult *
conclude (const Invocation *run, TdadFileReport *report)
{
  const TdadTestBed *bed = run->bed;
  TdadResult *result = report->result;

  judge (run, report);
  digest_errors (bed->project->root, result);
  if (result->end == TDAD_RUN_COMPLETE
      && (bed->lists_executed || tdad_result_count (result, TDAD_TEST_FAILED) > 0)
      && wants_coverage (bed) && tdad_runner_can_cover (bed->project)) {
    add_coverage (bed, run->file, result, TDAD_TEST_FAILED);
    add_coverage (bed, run->file, result, TDAD_TEST_PASSED);
  }
  return g_steal_pointer (&report->result);
}

static TdadResult *
run_compiled (const TdadTestBed *bed, const char *file, TdadDriver driver)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadRunFolder) folder = tdad_run_folder_new (bed->project->root, &error);

  if (folder == NULL)
    return tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);

  const char *path = tdad_run_folder_get_path (folder);
  TdadResult *result
      = driver == TDAD_DRIVER_GO ? tdad_go_run (bed, file, path) : tdad_cargo_run (bed, file, path);
  digest_errors (bed->project->root, result);
  return result;
}

static TdadResult *
run_file (const TdadTestBed *bed, const char *file)
{
  g_auto (Invocation) run = { .bed = bed, .file = file };
  g_autoptr (GError) error = NULL;
  TdadDriver driver = get_kind (&run)->command.driver;

  if (driver != TDAD_DRIVER_FILES)
    return run_compiled (bed, file, driver);
  if (has_focused_test (bed->project, file))
    return tdad_result_new_ended (TDAD_RUN_TESTS_BROKEN,
                                  _("`.only` keeps the other tests from running"), NULL);
  if (!invoke (&run, NULL, &error))
    return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
               ? tdad_result_new_ended (TDAD_RUN_CANCELLED, _("the run was stopped"), NULL)
               : tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);

  g_autoptr (TdadFileReport) report = read_report (&run);
  return conclude (&run, report);
}

/* Files that share a process */

/* The files of one run. Those before @next have their results. */
typedef struct {
  const TdadTestBed *bed;
  GPtrArray *files;
  guint next;
  guint n_told; /* the bed's on_result has heard of so many */
  gboolean is_stopped;
} Row;

static const char *
get_path (const Row *self, guint index)
{
  return ((TdadTestFile *)self->files->pdata[index])->path + strlen (self->bed->project->root) + 1;
}

static void
tell (Row *self, guint index, const TdadResult *result)
{
  const TdadTestBed *bed = self->bed;

  if (index < self->n_told || bed->on_result == NULL)
    return;
  self->n_told = index + 1;
  self->is_stopped |= !bed->on_result (((TdadTestFile *)self->files->pdata[index])->feature, result,
                                       bed->result_data);
}

static TdadFileReport *
read_shared_report (const Invocation *run, guint index)
{
  g_autofree char *path = g_strdup_printf ("%s/" TDAD_SHARED_EVENTS_FILE,
                                           tdad_run_folder_get_path (run->folder), index);
  g_autofree char *text = tdad_file_read_text (run->bed->project->root, path, NULL);

  return tdad_file_report_parse_events (text);
}

/* Each file has the whole timeout, from the end of the one before. */
static TdadWaitEnd
follow (Row *self, const Invocation *run, TdadProcess *process, guint count)
{
  guint done = 0;

  for (gint64 left = get_timeout_ms (self->bed); left > 0; left -= POLL_MS) {
    TdadWaitEnd end = tdad_waiter_wait (self->bed->waiter, process, POLL_MS);

    for (; done < count; done++, left = get_timeout_ms (self->bed)) {
      g_autoptr (TdadFileReport) report = read_shared_report (run, done);

      if (!report->is_whole)
        break;
      tell (self, self->next + done, report->result);
    }
    if (end != TDAD_WAIT_TIMED_OUT || self->is_stopped)
      return end == TDAD_WAIT_TIMED_OUT ? TDAD_WAIT_CANCELLED : end;
  }
  return TDAD_WAIT_TIMED_OUT;
}

/* Whether the process failed for a reason that no file's report explains. */
static gboolean
has_stray_failure (const Invocation *run, GPtrArray *reports, guint count)
{
  g_autoptr (TdadFileReport) main_report = read_report (run);
  g_autoptr (TdadResult) dead_canary = read_dead_canary (run);
  gboolean is_spotless = TRUE;

  for (guint i = 0; i < reports->len; i++) {
    const TdadFileReport *report = reports->pdata[i];

    is_spotless &= report->error == NULL && report->result->tests->len > 0
                   && tdad_result_count (report->result, TDAD_TEST_FAILED) == 0;
  }
  if (dead_canary != NULL)
    return TRUE;
  return run->end != TDAD_WAIT_CANCELLED
         && (main_report->error != NULL
             || (reports->len == count
                 && (!main_report->is_whole || (is_spotless && run->exit_code != 0))));
}

/* Gives results to the first of @paths, as far as the process got. */
static void
run_shared (Row *self, GPtrArray *paths)
{
  g_auto (Invocation) run = { .bed = self->bed };
  g_autoptr (TdadProcess) process = start (&run, (const char *const *)paths->pdata, NULL, NULL);
  g_autoptr (GPtrArray) reports
      = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_file_report_free);

  if (process == NULL)
    return;
  run.end = follow (self, &run, process, paths->len);
  finish (&run, process);
  for (guint i = 0; i < paths->len && reports->len == i; i++) {
    g_autoptr (TdadFileReport) report = read_shared_report (&run, i);

    if (report->is_whole)
      g_ptr_array_add (reports, g_steal_pointer (&report));
  }
  if (has_stray_failure (&run, reports, paths->len))
    return;

  run.end = TDAD_WAIT_DONE;
  run.exit_code = 0;
  for (guint i = 0; i < reports->len; i++) {
    run.file = paths->pdata[i];
    ((TdadTestFile *)self->files->pdata[self->next++])->result = conclude (&run, reports->pdata[i]);
  }
}

static GPtrArray *
list_sharers (const Row *self)
{
  const TdadProject *project = self->bed->project;
  GPtrArray *paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = self->next; i < self->files->len && paths->len < MAX_SHARERS
                             && tdad_runner_can_share (project, get_path (self, i))
                             && !has_focused_test (project, get_path (self, i));
       i++)
    g_ptr_array_add (paths, (gpointer)get_path (self, i));
  return paths;
}

void
tdad_file_run_all (const TdadTestBed *bed, GPtrArray *files)
{
  Row row = { .bed = bed, .files = files };

  /* If a shared process fails, its files run alone, which shows the file that caused the failure.
   */
  for (guint alone_until = 0; row.next < files->len;) {
    g_autoptr (GPtrArray) paths
        = row.next >= alone_until && !row.is_stopped ? list_sharers (&row) : NULL;
    TdadTestFile *file = files->pdata[row.next];

    if (paths != NULL && paths->len > 1) {
      alone_until = row.next + paths->len;
      run_shared (&row, paths);
    } else if (row.is_stopped) {
      file->result = tdad_result_new_ended (TDAD_RUN_CANCELLED, _("the run was stopped"), NULL);
      row.next++;
    } else {
      file->result = run_file (bed, get_path (&row, row.next));
      tell (&row, row.next++, file->result);
    }
  }
}
