#pragma once
#include <glib.h>

/* One run of `tdad guard setup`, which a runner's descriptor may take part in. It overwrites
 * nothing, and it records what it did and what it leaves to the user. */
typedef struct {
  const char *root;
  guint coverage_percent; /* 0 for no threshold */
  gboolean is_dry_run;
  GPtrArray *done;   /* a line for each change */
  GPtrArray *advice; /* a line for each thing that is left to the user */
} TdadRunnerSetup;

/* Blocks. Writes @path unless it exists. @purpose is shown to the user. */
gboolean tdad_runner_setup_write (TdadRunnerSetup *self, const char *path, const char *text,
                                  const char *purpose, GError **error);

void tdad_runner_setup_advise (TdadRunnerSetup *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
