#pragma once

#include "process/tdad-wait.h"
#include "project/tdad-project.h"

/* test.before and test.after, which go around every run of tests. Fill in the first five members.
 * Both calls block. */
typedef struct {
  const TdadProject *project;
  TdadWaiter *waiter;
  const char *const *variables;
  TdadOutputFunc on_output; /* may be NULL */
  gpointer output_data;

  TdadProcess *before; /* what test.before leaves running, such as a database */
} TdadTestHooks;

/* Runs test.before. If that fails, @output is set to what it printed. */
gboolean tdad_test_hooks_begin (TdadTestHooks *self, char **output, GError **error);

/* Runs test.after, even if the tests were stopped, and stops what test.before left running. Call it
 * also after a failed beginning. */
void tdad_test_hooks_end (TdadTestHooks *self);
