#include "cli/tdad-cli.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include <errno.h>
#include <glib-unix.h>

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
  static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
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
