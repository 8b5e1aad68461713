#include "runner/tdad-file-run.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-config-runner.h"
#include "runner/evidence/tdad-excerpt.h"
#include "runner/tdad-error-text.h"
#include "runner/tdad-file-report.h"
#include "runner/tdad-run-folder.h"
#include "runner/tdad-runner-command.h"
#include <glib/gi18n.h>

#define FOCUSED                                                                                    \
  "^\\s*((test|it|describe|suite|context|specify)(\\.\\w+)*\\.only\\b"                             \
  "|f(it|describe)(\\.each\\b|\\s*\\(\\s*['\"`])"                                                  \
  "|(test|it|describe|suite)\\(.*\\{\\s*only:\\s*true)"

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

static gboolean
invoke (Invocation *self, const char *covered_tests, GError **error)
{
  const TdadTestBed *bed = self->bed;
  g_auto (GStrv) variables = g_strdupv ((GStrv)tdad_servers_get_variables (bed->servers));
  g_auto (GStrv) argv = NULL;
  g_autoptr (TdadProcess) process = NULL;

  if (g_cancellable_set_error_if_cancelled (tdad_waiter_get_cancellable (bed->waiter), error))
    return FALSE;
  self->folder = tdad_run_folder_new (bed->project->root, error);
  if (self->folder == NULL)
    return FALSE;
  argv = tdad_runner_prepare (bed->project, tdad_run_folder_get_path (self->folder), self->file,
                              covered_tests, &variables, error);
  if (argv != NULL)
    process = tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                                 .folder = bed->project->root,
                                                 .variables = (const char *const *)variables },
                                  error);
  if (process == NULL)
    return FALSE;
  if (covered_tests == NULL)
    tdad_process_forward_output (process, bed->on_output, bed->output_data);
  self->end = tdad_waiter_wait (bed->waiter, process,
                                bed->project->config->test_timeout_seconds * (gint64)1000);
  tdad_waiter_finish (bed->waiter, process);
  self->exit_code = tdad_process_get_exit_code (process);
  self->output = tdad_process_dup_tail (process);
  return TRUE;
}

static const TdadRunnerKind *
get_kind (const Invocation *run)
{
  return tdad_config_get_runner (run->bed->project->config);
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

  return is_junit ? tdad_file_report_parse_junit (xml, run->file)
                  : tdad_file_report_parse_events (text);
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
    problem = describe_missing_report (run);
  } else if (report->stray_module != NULL) {
    end = TDAD_RUN_IMPOSSIBLE;
    problem = g_strdup_printf (_("Python imported %s from another checkout; give each worktree an "
                                 "environment of its own with worktree.setup"),
                               report->stray_module);
  } else if (report->error != NULL) {
    tdad_error_text_blame (project->root, run->file,
                           report->error[0] != '\0' ? report->error : run->output, result);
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

/* In a run of its own, since measuring rewrites the code, and must have no say in the verdict. */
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

/* Jest and Node have no option that forbids it. A `fit` with no title, or in Python, is the
 * app's own function. */
static gboolean
has_focused_test (const TdadProject *project, const char *file)
{
  g_autofree char *text = tdad_file_read_text (project->root, file, NULL);

  return text != NULL && !g_str_has_suffix (file, ".py")
         && g_regex_match_simple (FOCUSED, text, G_REGEX_MULTILINE, 0);
}

static TdadResult *
run_file (const TdadTestBed *bed, const char *file)
{
  g_auto (Invocation) run = { .bed = bed, .file = file };
  g_autoptr (GError) error = NULL;

  if (has_focused_test (bed->project, file))
    return tdad_result_new_ended (TDAD_RUN_TESTS_BROKEN,
                                  _("`.only` keeps the other tests from running"), NULL);
  if (!invoke (&run, NULL, &error))
    return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
               ? tdad_result_new_ended (TDAD_RUN_CANCELLED, _("the run was stopped"), NULL)
               : tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);

  g_autoptr (TdadFileReport) report = read_report (&run);
  TdadResult *result = report->result;
  judge (&run, report);
  for (guint i = 0; i < result->tests->len; i++) {
    tdad_error_text_digest (bed->project->root, result->tests->pdata[i]);
    tdad_excerpt_ensure (bed->project->root, result->tests->pdata[i]);
  }
  if (result->end == TDAD_RUN_COMPLETE
      && (bed->lists_executed || tdad_result_count (result, TDAD_TEST_FAILED) > 0)
      && !bed->skips_coverage && tdad_runner_can_cover (bed->project)) {
    add_coverage (bed, file, result, TDAD_TEST_FAILED);
    add_coverage (bed, file, result, TDAD_TEST_PASSED);
  }
  return g_steal_pointer (&report->result);
}

void
tdad_file_run_all (const TdadTestBed *bed, GPtrArray *files)
{
  gboolean goes_on = TRUE;

  for (guint i = 0; i < files->len; i++) {
    TdadTestFile *file = files->pdata[i];

    file->result
        = goes_on ? run_file (bed, file->path + strlen (bed->project->root) + 1)
                  : tdad_result_new_ended (TDAD_RUN_CANCELLED, _("the run was stopped"), NULL);
    goes_on = goes_on
              && (bed->on_result == NULL
                  || bed->on_result (file->feature, file->result, bed->result_data));
  }
}
