#include "runner/tdad-playwright.h"

#include "base/tdad-file.h"
#include "runner/tdad-playwright-report.h"
#include "runner/tdad-playwright-setup.h"
#include <glib/gi18n.h>

#define RUNS_FOLDER TDAD_STATE_FOLDER "/runs"
#define NO_BROWSER "browserType.launch:"

/* One start of Playwright, and what came of it. */
typedef struct {
  TdadWaitEnd end;
  int exit_code;
  gint64 allowed_seconds;
  char *output;
  TdadPlaywrightReport *report;
} Invocation;

static void
free_invocation (Invocation *self)
{
  g_free (self->output);
  tdad_playwright_report_free (self->report);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Invocation, free_invocation)

static void run_files (const TdadTestBed *bed, GPtrArray *files, gboolean force);

static TdadProcess *
start (const TdadTestBed *bed, const char *folder, GPtrArray *files, gboolean force, GError **error)
{
  g_auto (GStrv) command = tdad_playwright_find_command (bed->project, error);
  g_autofree char *config
      = command != NULL ? tdad_playwright_write_plan (bed, folder, files, force, error) : NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (config == NULL)
    return NULL;
  g_strv_builder_addv (builder, (const char **)command);
  g_strv_builder_add_many (builder, "--config", config, NULL);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_auto (GStrv) variables = g_strdupv ((GStrv)tdad_servers_get_variables (bed->servers));
  if (g_getenv ("NO_COLOR") == NULL)
    variables = g_environ_setenv (variables, "FORCE_COLOR", "1", TRUE);
  return tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                            .folder = bed->project->root,
                                            .variables = (const char *const *)variables },
                             error);
}

static Invocation *
invoke (const TdadTestBed *bed, GPtrArray *files, gboolean force, GError **error)
{
  /* A new name each time, so the report in it can only be this run's. */
  g_autofree char *name = g_uuid_string_random ();
  g_autofree char *folder = g_build_filename (RUNS_FOLDER, name, NULL);
  g_autofree char *report_file = g_build_filename (folder, "report.jsonl", NULL);
  g_autoptr (TdadProcess) process = start (bed, folder, files, force, error);
  Invocation *self = NULL;

  if (process != NULL) {
    self = g_new0 (Invocation, 1);
    self->allowed_seconds = (gint64)bed->project->config->test_timeout_seconds * files->len;
    tdad_process_forward_output (process, bed->on_output, bed->output_data);
    self->end = tdad_waiter_wait (bed->waiter, process, self->allowed_seconds * 1000);
    tdad_waiter_finish (bed->waiter, process);
    self->exit_code = tdad_process_get_exit_code (process);
    self->output = tdad_process_dup_tail (process);

    g_autofree char *text = tdad_file_read_text (bed->project->root, report_file, NULL);
    self->report = tdad_playwright_report_parse (text);
  }
  tdad_file_remove_tree (bed->project->root, folder);
  return self;
}

/* A file keeps its result only if it is the other files that were cut short. */
static void
judge_cut_short (const Invocation *run, TdadResult *result)
{
  if (result->tests->len > 0 && tdad_result_count (result, TDAD_TEST_UNFINISHED) == 0
      && tdad_playwright_report_count (run->report, TDAD_TEST_UNFINISHED) > 0
      && run->report->errors->len == 0)
    return;

  g_autofree char *problem = g_strdup_printf (
      _("the tests did not end within %d s (test.timeoutSeconds)"), (int)run->allowed_seconds);
  if (run->end == TDAD_WAIT_CANCELLED)
    tdad_result_set_end (result, TDAD_RUN_CANCELLED, _("the run was stopped"), NULL);
  else
    tdad_result_set_end (result, TDAD_RUN_UNSOUND, problem, run->output);
}

static gboolean
is_exit_explained (const Invocation *run)
{
  guint all = tdad_playwright_report_count_all (run->report);

  return run->exit_code == 0 || all == 0
         || tdad_playwright_report_count (run->report, TDAD_TEST_PASSED)
                    + tdad_playwright_report_count (run->report, TDAD_TEST_SKIPPED)
                < all;
}

static char *
describe_missing_report (const Invocation *run)
{
  g_autoptr (GRegex) pattern
      = g_regex_new ("^.*(Error|not found|No such).*$", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *cause
      = g_regex_match (pattern, run->output, 0, &match) ? g_match_info_fetch (match, 0) : NULL;

  if (cause != NULL)
    return g_strdup_printf (_("Playwright ended without a report: %s"), cause);
  return g_strdup_printf (_("Playwright ended without a report, with exit code %d"),
                          run->exit_code);
}

static TdadResult *
judge (const Invocation *run, const TdadTestFile *file)
{
  TdadResult *result = tdad_playwright_report_dup_result (run->report, file->path);
  const char *no_browser = tdad_result_find_error (result, NO_BROWSER);
  g_autofree char *problem = NULL;

  if (run->end != TDAD_WAIT_DONE) {
    judge_cut_short (run, result);
  } else if (!run->report->is_whole) {
    problem = describe_missing_report (run);
    tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, problem, run->output);
  } else if (run->report->errors->len > 0) {
    tdad_playwright_report_explain (run->report, result);
  } else if (result->end != TDAD_RUN_COMPLETE) {
    return result;
  } else if (no_browser != NULL) {
    tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE,
                         _("no browser starts; install Chromium, run `tdad doctor --install`, or "
                           "set test.browserPath"),
                         no_browser);
  } else if (!is_exit_explained (run)) {
    problem = g_strdup_printf (_("Playwright exited with code %d although no test failed"),
                               run->exit_code);
    tdad_result_set_end (result, TDAD_RUN_UNSOUND, problem, run->output);
  } else if (tdad_result_count (result, TDAD_TEST_UNFINISHED) > 0) {
    tdad_result_set_end (result, TDAD_RUN_UNSOUND, _("Playwright did not get to every test"),
                         run->output);
  }
  return result;
}

/* One file that does not load keeps Playwright from running any. So the files that the errors
 * name are run alone; if they name none, halving finds the faulty one. */
static void
isolate_errors (const TdadTestBed *bed, GPtrArray *files, const Invocation *run, gboolean force)
{
  g_autoptr (GPtrArray) rest = g_ptr_array_new ();
  g_autoptr (GPtrArray) half = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++) {
    TdadTestFile *file = files->pdata[i];
    g_autoptr (GPtrArray) alone = g_ptr_array_new ();

    g_ptr_array_add (
        tdad_playwright_report_mentions (run->report, file->feature->dir) ? alone : rest, file);
    run_files (bed, alone, force);
  }
  if (rest->len == files->len)
    while (half->len < rest->len)
      g_ptr_array_add (half, g_ptr_array_steal_index (rest, 0));
  run_files (bed, half, force);
  run_files (bed, rest, force);
}

static void
run_files (const TdadTestBed *bed, GPtrArray *files, gboolean force)
{
  if (files->len == 0)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (Invocation) run = invoke (bed, files, force, &error);
  g_autoptr (GPtrArray) uncollected = g_ptr_array_new ();

  if (run != NULL && run->end == TDAD_WAIT_DONE && files->len > 1 && run->report->errors->len > 0
      && !tdad_playwright_report_blames_setup (run->report)) {
    isolate_errors (bed, files, run, force);
    return;
  }
  for (guint i = 0; i < files->len; i++) {
    TdadTestFile *file = files->pdata[i];
    g_autoptr (TdadResult) result = run != NULL ? judge (run, file) : tdad_result_new ();

    if (run == NULL)
      tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, error->message, NULL);
    if (!force && result->end == TDAD_RUN_COMPLETE && result->tests->len == 0)
      g_ptr_array_add (uncollected, file);
    else
      file->result = g_steal_pointer (&result);
  }
  run_files (bed, uncollected, TRUE);
}

void
tdad_playwright_run (const TdadTestBed *bed, GPtrArray *files)
{
  run_files (bed, files, FALSE);
}
