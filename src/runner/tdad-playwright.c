#include "runner/tdad-playwright.h"

#include "base/tdad-file.h"
#include "process/tdad-host.h"
#include "project/tdad-debug-files.h"
#include "runner/tdad-canary.h"
#include "runner/tdad-playwright-report.h"
#include "runner/tdad-playwright-setup.h"
#include "runner/tdad-run-folder.h"
#include "runner/tdad-runner-command.h"
#include "runner/tdad-server-watch.h"
#include "runner/tdad-variant.h"
#include <glib/gi18n.h>

#define NO_BROWSER "browserType.launch:"

/* One start of Playwright, and what came of it. */
typedef struct {
  TdadWaitEnd end;
  int exit_code;
  gint64 allowed_seconds;
  char *output;
  TdadPlaywrightReport *report;
  TdadResult *dead_canary; /* NULL if it lives */
} Invocation;

static void
free_invocation (Invocation *self)
{
  g_free (self->output);
  tdad_playwright_report_free (self->report);
  g_clear_pointer (&self->dead_canary, tdad_result_free);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Invocation, free_invocation)

/* One start of the servers, and what it takes to start Playwright against them. */
typedef struct {
  const TdadTestBed *bed;
  TdadServerWatch *watch;
  GError *server_error;
  GHashTable *told;    /* the TdadTestFiles that the bed's on_result has heard of */
  gboolean is_stopped; /* by that */
} Session;

static void run_files (Session *session, GPtrArray *files, gboolean force);

static gboolean
uses_stand_in (const TdadTestBed *bed)
{
  return tdad_servers_get_stand_in_url (bed->servers) != NULL;
}

static GStrv
dup_variables (const TdadTestBed *bed, const char *plan_file)
{
  GStrv variables = g_strdupv ((GStrv)tdad_servers_get_variables (bed->servers));
  g_autofree char *plan = g_build_filename (bed->project->root, plan_file, NULL);
  g_autofree char *plugin = tdad_playwright_dup_script (bed->project->root, "report-caught.cjs");

  if (tdad_host_getenv ("NO_COLOR") == NULL)
    variables = g_environ_setenv (variables, "FORCE_COLOR", "1", TRUE);
  if (uses_stand_in (bed))
    variables = g_environ_setenv (variables, TDAD_CAPTURE_VARIABLE, "off", TRUE);
  /* Else Playwright saves a snapshot of its own, with passwords in clear. */
  variables = g_environ_setenv (variables, "PLAYWRIGHT_NO_COPY_PROMPT", "1", TRUE);
  /* The scope is a list separated by colons, so it could not name a root that contains a colon. */
  variables = g_environ_setenv (variables, "PW_TEST_SOURCE_TRANSFORM", plugin, TRUE);
  variables = g_environ_setenv (variables, "PW_TEST_SOURCE_TRANSFORM_SCOPE", "/", TRUE);
  return g_environ_setenv (variables, "TDAD_PLAN", plan, TRUE);
}

static TdadProcess *
start (Session *session, const char *folder, GPtrArray *files, gboolean force, GError **error)
{
  const TdadTestBed *bed = session->bed;
  g_auto (GStrv) command = tdad_runner_find_command (bed->project, error);
  g_autofree char *config = tdad_playwright_dup_wrapper (bed->project->root);
  g_autofree char *plan_file = g_build_filename (folder, "plan.json", NULL);
  g_autofree char *plan = tdad_playwright_format_plan (
      bed, tdad_server_watch_get_folder (session->watch), files, force);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (command == NULL || !tdad_file_write_text (bed->project->root, plan_file, plan, error))
    return NULL;
  g_strv_builder_addv (builder, (const char **)command);
  g_strv_builder_add_many (builder, "--config", config, NULL);

  g_auto (GStrv) variables = dup_variables (bed, plan_file);
  const char *bail_ms = g_environ_getenv (variables, TDAD_BAIL_VARIABLE);
  if (bail_ms != NULL)
    g_strv_builder_add_many (builder, "--max-failures=1", "--trace=off", "--timeout", bail_ms,
                             NULL);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  return tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                            .folder = bed->project->root,
                                            .variables = (const char *const *)variables },
                             error);
}

static void
tell_finished (Session *session, GPtrArray *files, const char *text)
{
  const TdadTestBed *bed = session->bed;
  TdadPlaywrightReport *report = tdad_playwright_report_parse (text);

  for (guint i = 0; i < files->len; i++) {
    TdadTestFile *file = files->pdata[i];
    const TdadResult *result = g_hash_table_lookup (report->results, file->path);

    if (result != NULL && tdad_result_count (result, TDAD_TEST_UNFINISHED) == 0
        && g_hash_table_add (session->told, file))
      session->is_stopped |= !bed->on_result (file->feature, result, bed->result_data);
  }
  tdad_playwright_report_free (report);
}

static TdadWaitEnd
wait_and_tell (Session *session, TdadProcess *process, GPtrArray *files, const char *report_file,
               gint64 seconds)
{
  TdadWaitEnd end = TDAD_WAIT_TIMED_OUT;

  for (gsize seen = 0; seconds > 0 && end == TDAD_WAIT_TIMED_OUT; seconds--) {
    end = tdad_waiter_wait (session->bed->waiter, process, 1000);

    g_autofree char *text
        = end == TDAD_WAIT_TIMED_OUT && session->bed->on_result != NULL
              ? tdad_file_read_text (session->bed->project->root, report_file, NULL)
              : NULL;
    if (text != NULL && strlen (text) > seen) {
      seen = strlen (text);
      tell_finished (session, files, text);
    }
    if (session->is_stopped)
      return TDAD_WAIT_CANCELLED;
  }
  return end;
}

static Invocation *
follow (Session *session, TdadProcess *process, const char *folder, GPtrArray *files)
{
  const TdadTestBed *bed = session->bed;
  Invocation *self = g_new0 (Invocation, 1);
  g_autofree char *report_file = g_build_filename (folder, "report.jsonl", NULL);

  self->allowed_seconds = (gint64)bed->project->config->test_timeout_seconds * files->len;
  self->end = wait_and_tell (session, process, files, report_file, self->allowed_seconds);
  tdad_waiter_finish (bed->waiter, process);
  self->exit_code = tdad_process_get_exit_code (process);
  self->output = tdad_process_dup_tail (process);

  g_autofree char *text = tdad_file_read_text (bed->project->root, report_file, NULL);
  self->report = tdad_playwright_report_parse (text);
  self->dead_canary = tdad_canary_read (bed->project->root, folder);
  return self;
}

/* If a server fails, this sets the session's server_error, and not @error. */
static Invocation *
invoke (Session *session, GPtrArray *files, gboolean force, GError **error)
{
  const TdadTestBed *bed = session->bed;
  g_autoptr (TdadRunFolder) own = tdad_run_folder_new (bed->project->root, error);

  if (own == NULL)
    return NULL;

  const char *folder = tdad_run_folder_get_path (own);
  g_autoptr (TdadProcess) process = start (session, folder, files, force, error);
  Invocation *self = NULL;

  if (process != NULL) {
    tdad_process_forward_output (process, bed->on_output, bed->output_data);
    if (tdad_server_watch_await (session->watch, &session->server_error))
      self = follow (session, process, folder, files);
    else
      tdad_waiter_finish (bed->waiter, process);
  }
  return self;
}

/* After a timeout or Stop, a file keeps its result only if it had finished and others had not. */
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
  } else if (run->dead_canary != NULL) {
    tdad_result_set_end (result, run->dead_canary->end, run->dead_canary->problem, NULL);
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
 * name are run alone; if they name none, bisecting finds the broken file. Bisecting also finds
 * the file that kills the canary. */
static void
isolate_errors (Session *session, GPtrArray *files, const Invocation *run, gboolean force)
{
  g_autoptr (GPtrArray) rest = g_ptr_array_new ();
  g_autoptr (GPtrArray) half = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++) {
    TdadTestFile *file = files->pdata[i];
    g_autoptr (GPtrArray) alone = g_ptr_array_new ();

    g_ptr_array_add (
        tdad_playwright_report_mentions (run->report, file->feature->dir) ? alone : rest, file);
    run_files (session, alone, force);
  }
  if (rest->len == files->len)
    while (half->len < rest->len)
      g_ptr_array_add (half, g_ptr_array_steal_index (rest, 0));
  run_files (session, half, force);
  run_files (session, rest, force);
}

static void
run_files (Session *session, GPtrArray *files, gboolean force)
{
  for (guint i = 0; session->is_stopped && i < files->len; i++)
    ((TdadTestFile *)files->pdata[i])->result
        = tdad_result_new_ended (TDAD_RUN_CANCELLED, _("the run was stopped"), NULL);
  if (files->len == 0 || session->is_stopped)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (Invocation) run = invoke (session, files, force, &error);
  g_autoptr (GPtrArray) uncollected = g_ptr_array_new ();

  if (run == NULL) {
    tdad_test_files_end (files, error != NULL ? TDAD_RUN_IMPOSSIBLE : TDAD_RUN_APP_BROKEN,
                         error != NULL ? error : session->server_error, NULL);
    return;
  }
  if (run->end == TDAD_WAIT_DONE && files->len > 1
      && (run->report->errors->len > 0 ? !tdad_playwright_report_blames_setup (run->report)
                                       : run->dead_canary != NULL)) {
    isolate_errors (session, files, run, force);
    return;
  }
  for (guint i = 0; i < files->len; i++) {
    TdadTestFile *file = files->pdata[i];
    g_autoptr (TdadResult) result = judge (run, file);

    if (!force && result->end == TDAD_RUN_COMPLETE && result->tests->len == 0)
      g_ptr_array_add (uncollected, file);
    else
      file->result = g_steal_pointer (&result);
  }
  run_files (session, uncollected, TRUE);
}

static TdadServerWatch *
start_servers (const TdadTestBed *bed, GError **error)
{
  const char *root = bed->project->root;
  g_autofree char *probe = tdad_playwright_dup_script (root, "server-probe.cjs");

  if (!tdad_playwright_write_scripts (root, error))
    return NULL;
  return tdad_server_watch_start (root, bed->servers,
                                  bed->project->config->wants_coverage ? probe : NULL, error);
}

static void
stop_servers (Session *session, GPtrArray *files)
{
  g_autoptr (TdadMask) mask = tdad_mask_new (session->bed->project->root);
  g_auto (GStrv) secrets = tdad_server_watch_dup_secrets (session->watch);

  tdad_test_files_spare_literals (files, mask);
  tdad_mask_add_values (mask, (const char *const *)secrets);
  tdad_server_watch_free (session->watch);
  for (guint i = 0; i < files->len; i++) {
    TdadResult *result = ((TdadTestFile *)files->pdata[i])->result;

    result->server_output = tdad_servers_dup_output (session->bed->servers);
    tdad_result_mask (result, mask);
  }
}

void
tdad_playwright_run (const TdadTestBed *bed, GPtrArray *files)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL);
  Session session = { bed, start_servers (bed, &error), .told = told };

  if (session.watch == NULL) {
    tdad_test_files_end (files, TDAD_RUN_IMPOSSIBLE, error, NULL);
    return;
  }
  for (guint i = 0; i < files->len && !uses_stand_in (bed); i++)
    tdad_debug_files_clear (bed->project->root, ((TdadTestFile *)files->pdata[i])->feature);
  run_files (&session, files, FALSE);
  stop_servers (&session, files);
  g_clear_error (&session.server_error);
}
