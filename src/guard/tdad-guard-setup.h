#pragma once
#include <glib.h>

/* Gives a project what the guard needs of it: a test runner. See docs/guard-tests.md. */

typedef struct {
  const char *runner;     /* NULL for the one that suits the project */
  guint coverage_percent; /* 0 for no threshold */
  gboolean is_dry_run;
} TdadSetupRequest;

typedef struct {
  const char *runner; /* its name, to show */
  const char *reason; /* for the choice */
  GPtrArray *done;    /* a line for each change */
  GPtrArray *advice;  /* a line for each thing that is left to the user */
} TdadSetup;

/* Blocks. Overwrites nothing, downloads nothing, and changes nothing the second time. */
TdadSetup *tdad_guard_set_up (const char *root, const TdadSetupRequest *request, GError **error);
void tdad_setup_free (TdadSetup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSetup, tdad_setup_free)

/* Blocks. The commands that the test-first loop needs in this project. */
GStrv tdad_guard_list_commands (const char *root);

/* Blocks. The package of a monorepo that the folder @here is in, else @root. */
char *tdad_guard_find_setup_folder (const char *root, const char *here);
