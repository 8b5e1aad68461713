#include "runner/compiled/tdad-tool-run.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "runner/tdad-runner-command.h"
#include <glib/gi18n.h>

/* A first build compiles every dependency. The project's checks get as long. */
#define BUILD_TIME_FACTOR 6
#define MAX_LINE_BYTES ((gsize)1024 * 1024)

/* What follows the file's name in Go's errors, and then in Rust's. */
#define HIDDEN_MISTAKE                                                                             \
  ":\\d+:\\d+: ((\\S+ )?(declared|imported) (and|but) not used|missing return|no new variables"    \
  "|(undefined|undeclared name): )"                                                                \
  "|:\\d+: (cannot assign twice|used binding|\\w+ of possibly-uninitialized)"

typedef struct {
  const TdadToolRun *run;
  GString *line;
} Splitter;

static void
end_line (Splitter *self)
{
  const TdadTestBed *bed = self->run->bed;
  g_autofree char *line = tdad_text_from_output (self->line->str, self->line->len);
  g_autofree char *shown = self->run->on_line (line, self->run->line_data);

  g_string_truncate (self->line, 0);
  if (shown != NULL && bed->on_output != NULL) {
    g_autoptr (GBytes) bytes = g_bytes_new (shown, strlen (shown));
    bed->on_output (bytes, bed->output_data);
  }
}

static void
split (GBytes *bytes, gpointer data)
{
  Splitter *self = data;
  gsize size = 0;
  const char *text = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < size; i++) {
    if (text[i] == '\n')
      end_line (self);
    else if (self->line->len < MAX_LINE_BYTES)
      g_string_append_c (self->line, text[i]);
  }
}

static GStrv
join (const char *const *first, const char *const *second)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  if (first != NULL)
    g_strv_builder_addv (all, (const char **)first);
  if (second != NULL)
    g_strv_builder_addv (all, (const char **)second);
  return g_strv_builder_end (all);
}

static TdadProcess *
start (const TdadToolRun *run, GError **error)
{
  const TdadTestBed *bed = run->bed;
  g_auto (GStrv) command = tdad_runner_find_command (bed->project, error);

  if (command == NULL)
    return NULL;

  g_auto (GStrv) argv = join ((const char *const *)command, run->options);
  g_auto (GStrv) variables = join (tdad_servers_get_variables (bed->servers), run->variables);
  g_autofree char *folder = g_canonicalize_filename (run->folder, bed->project->root);
  return tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                            .folder = folder,
                                            .variables = (const char *const *)variables },
                             error);
}

int
tdad_tool_run (const TdadToolRun *run, TdadResult *result)
{
  const TdadTestBed *bed = run->bed;
  int seconds
      = (int)bed->project->config->test_timeout_seconds * (run->is_build ? BUILD_TIME_FACTOR : 1);
  gboolean is_stopped = g_cancellable_is_cancelled (tdad_waiter_get_cancellable (bed->waiter));
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadProcess) process = is_stopped ? NULL : start (run, &error);
  g_autoptr (GString) line = g_string_new (NULL);
  Splitter splitter = { run, line };
  TdadWaitEnd end = TDAD_WAIT_CANCELLED;

  if (error != NULL) {
    tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, error->message, NULL);
    return -1;
  }
  if (process != NULL) {
    tdad_process_forward_output (process, split, &splitter);
    end = tdad_waiter_wait (bed->waiter, process, seconds * (gint64)1000);
    tdad_waiter_finish (bed->waiter, process);
  }
  if (line->len > 0)
    end_line (&splitter);
  if (end == TDAD_WAIT_DONE)
    return tdad_process_get_exit_code (process);

  g_autofree char *overdue
      = g_strdup_printf (_("the tests did not end within %d s (test.timeoutSeconds)"), seconds);
  if (end == TDAD_WAIT_CANCELLED)
    tdad_result_set_end (result, TDAD_RUN_CANCELLED, _("the run was stopped"), NULL);
  else
    tdad_result_set_end (result, TDAD_RUN_UNSOUND, overdue, NULL);
  return -1;
}

char *
tdad_tool_find_package (const char *root, const char *file, const char *manifest)
{
  g_autofree char *folder = tdad_path_dup_folder (file);
  g_autofree char *path = g_build_filename (folder, manifest, NULL);

  if (tdad_file_exists (root, path))
    return g_steal_pointer (&folder);
  return folder[0] != '\0' ? tdad_tool_find_package (root, folder, manifest) : NULL;
}

void
tdad_tool_blame (TdadResult *result, gboolean is_tests_fault, const char *headline,
                 const char *output)
{
  g_autofree char *problem
      = is_tests_fault ? g_strdup_printf (_("the tests do not compile: %s"), headline)
                       : g_strdup_printf (_("the code under test does not compile, or lacks "
                                            "what the tests use: %s"),
                                          headline);

  tdad_result_set_end (result, is_tests_fault ? TDAD_RUN_TESTS_BROKEN : TDAD_RUN_APP_BROKEN,
                       problem, output);
}

gboolean
tdad_tool_has_found_hidden_mistake (const TdadResult *result, const char *file)
{
  g_autofree char *escaped = g_regex_escape_string (file, -1);
  g_autofree char *pattern = g_strconcat (": ", escaped, "(" HIDDEN_MISTAKE ")", NULL);

  return result->end == TDAD_RUN_TESTS_BROKEN
         && g_regex_match_simple (pattern, result->problem, G_REGEX_RAW, 0);
}
