#include "runner/tdad-test-hooks.h"

#include "base/tdad-error.h"

#include <glib/gi18n.h>

/* What it leaves running lives until the caller finishes @process. */
static gboolean
run_hook (const TdadTestHooks *self, TdadWaiter *waiter, const char *name, const char *command,
          TdadProcess **process, GError **error)
{
  guint seconds = self->project->config->test_timeout_seconds;

  if (command == NULL)
    return TRUE;

  *process = tdad_process_start (
      &(TdadLaunch){ .argv = (const char *[]){ "/bin/sh", "-c", command, NULL },
                     .folder = self->project->root,
                     .variables = self->variables,
                     .flags = TDAD_PROCESS_LINGER },
      error);
  if (*process == NULL)
    return FALSE;
  tdad_process_forward_output (*process, self->on_output, self->output_data);

  TdadWaitEnd end = tdad_waiter_wait (waiter, *process, seconds * (gint64)1000);
  if (end == TDAD_WAIT_DONE && tdad_process_get_exit_code (*process) == 0)
    return TRUE;

  tdad_waiter_finish (waiter, *process);
  if (end == TDAD_WAIT_CANCELLED)
    return !g_cancellable_set_error_if_cancelled (tdad_waiter_get_cancellable (waiter), error);
  if (end == TDAD_WAIT_TIMED_OUT)
    return tdad_fail_cannot_run (error, _("%s did not end within %u s"), name, seconds);
  return tdad_fail_cannot_run (error, _("%s failed with exit code %d"), name,
                               tdad_process_get_exit_code (*process));
}

gboolean
tdad_test_hooks_begin (TdadTestHooks *self, char **output, GError **error)
{
  if (run_hook (self, self->waiter, "test.before", self->project->config->before, &self->before,
                error))
    return TRUE;
  *output = self->before != NULL ? tdad_process_dup_tail (self->before) : NULL;
  return FALSE;
}

/* It has a waiter of its own, which nothing cancels, and it changes no result. */
static void
run_after (const TdadTestHooks *self)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadProcess) process = NULL;
  g_autoptr (GError) error = NULL;

  if (!run_hook (self, waiter, "test.after", self->project->config->after, &process, &error)
      && self->on_output != NULL) {
    char *line = g_strconcat (error->message, "\n", NULL);
    g_autoptr (GBytes) bytes = g_bytes_new_take (line, strlen (line));
    self->on_output (bytes, self->output_data);
  }
  if (process != NULL)
    tdad_waiter_finish (waiter, process);
}

void
tdad_test_hooks_end (TdadTestHooks *self)
{
  run_after (self);
  if (self->before != NULL)
    tdad_waiter_finish (self->waiter, self->before);
  g_clear_object (&self->before);
}
