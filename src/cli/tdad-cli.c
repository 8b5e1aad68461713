#include "cli/tdad-cli.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include <errno.h>
#include <glib-unix.h>

static const int signals[] = { SIGINT, SIGTERM, SIGHUP };

static gboolean
on_signal (gpointer cancel)
{
  if (!g_cancellable_is_cancelled (cancel))
    tdad_console_print (stderr, TDAD_INK_PLAIN, "\n%s\n", _("Stopping…"));
  g_cancellable_cancel (cancel);
  return G_SOURCE_CONTINUE;
}

GCancellable *
tdad_cli_cancel_on_signal (void)
{
  GCancellable *cancel = g_cancellable_new ();

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++) {
    struct sigaction inherited;

    /* Under nohup, the work is meant to outlive the terminal. */
    sigaction (signals[i], NULL, &inherited);
    if (signals[i] != SIGHUP || inherited.sa_handler != SIG_IGN)
      g_unix_signal_add (signals[i], on_signal, cancel);
  }
  return cancel;
}

void
tdad_cli_ignore_interruptions (gboolean ignores)
{
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    signal (signals[i], ignores ? SIG_IGN : SIG_DFL);
}

typedef struct {
  TdadCliWork func;
  gpointer data;
  const char *indent;
  GString *pending;
} Work;

static void
print_output (GBytes *bytes, gpointer data)
{
  const Work *work = data;

  if (work->indent != NULL)
    tdad_console_print_lines (work->pending, bytes, work->indent);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  Work *work = data;
  TdadRunOptions options = { .on_output = print_output, .output_data = work, .cancel = cancel };
  GError *error = NULL;

  if (work->func (work->data, &options, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

gboolean
tdad_cli_do_work (TdadCliWork func, gpointer data, const char *indent, GError **error)
{
  g_autoptr (GString) pending = g_string_new (NULL);
  g_autoptr (GTask) task = g_task_new (NULL, tdad_cli_cancel_on_signal (), NULL, NULL);
  Work work = { func, data, indent, pending };

  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, &work, NULL);
  g_task_run_in_thread (task, work_in_thread);
  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);
  print_output (NULL, &work);
  return g_task_propagate_boolean (task, error);
}

char *
tdad_cli_dup_from_root (const char *root, const char *typed, GError **error)
{
  g_autofree char *real = realpath (typed, NULL);

  if (real == NULL)
    tdad_fail_invalid (error, "%s: %s", typed, g_strerror (errno));
  else if (!tdad_path_is_within (real, root))
    tdad_fail_invalid (error, _("%s: is not a file in the project"), typed);
  else
    return tdad_file_resolve (root, real, error);
  return NULL;
}

void
tdad_cli_print_problems (GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++) {
    const TdadProblem *problem = problems->pdata[i];
    gboolean is_error = problem->severity == TDAD_SEVERITY_ERROR;

    tdad_console_print (stderr, is_error ? TDAD_INK_RED : TDAD_INK_AMBER,
                        "%s: ", is_error ? _("error") : _("warning"));
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s: %s\n", problem->file, problem->message);
  }
}
