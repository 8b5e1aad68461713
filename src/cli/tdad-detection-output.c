#include "cli/tdad-detection-output.h"

#include "cli/tdad-cli.h"

#define LABEL_WIDTH 12

typedef struct {
  const char *root;
  const TdadDetection *detection;
  TdadSmokeScope scope;
} Job;

static void
print_row (const char *label, const char *text)
{
  tdad_console_print_column (TDAD_INK_BOLD, label, LABEL_WIDTH);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", text);
}

void
tdad_cli_print_detection (const TdadDetection *detection)
{
  print_row (_("Runner"), detection->runner->label);
  for (guint i = 0; i < detection->servers->len; i++) {
    const TdadDetectedServer *server = detection->servers->pdata[i];
    g_autofree char *label = g_strdup_printf (_("Server %s"), server->name);
    g_autofree char *origin = g_strdup_printf (_("from %s"), server->origin);

    print_row (label, server->start);
    tdad_console_print (stdout, TDAD_INK_DIM, "%*s%s\n", LABEL_WIDTH, "", origin);
  }
  for (guint i = 0; i < detection->installs->len; i++)
    /* Translators: in a column of 11 characters */
    print_row (_("To install"), detection->installs->pdata[i]);
  for (guint i = 0; i < detection->notes->len; i++)
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", (char *)detection->notes->pdata[i]);
}

static gboolean
try_job (gpointer data, const TdadRunOptions *options, GError **error)
{
  const Job *job = data;

  return tdad_smoke_test_and_save (job->root, job->detection, job->scope, options, error);
}

gboolean
tdad_cli_try_detection (const char *root, const TdadDetection *detection, TdadSmokeScope scope,
                        gboolean verbose, GError **error)
{
  tdad_console_print (stderr, TDAD_INK_DIM, "%s\n", _("Trying…"));
  if (!tdad_cli_do_work (try_job, &(Job){ root, detection, scope }, verbose ? "  " : NULL, error))
    return FALSE;
  tdad_console_print (stdout, TDAD_INK_GREEN, _("It works, and is saved in %s\n"),
                      TDAD_CONFIG_FILE);
  return TRUE;
}
