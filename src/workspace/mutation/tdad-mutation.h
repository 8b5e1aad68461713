#pragma once
#include "proof/mutation/tdad-strength.h"
#include "workspace/mutation/tdad-mutant-runner.h"

/* One measurement: finds out which statements the tests run, then tries mutants until the time is
 * up. All calls block. */

typedef struct {
  TdadMutantRunner *runner;
  GPtrArray *sources;   /* TdadSource, parsed */
  guint seconds;        /* for the mutants, from when the control has passed */
  gboolean skips_unrun; /* the lines are not the feature's own, so it need not run them */
  GCancellable *cancel;
  TdadOutputFunc on_progress; /* may be NULL */
  gpointer progress_data;
} TdadMutationPlan;

/* Adds the marks and the survivors to @strength. Fails if the tests cannot judge any mutant. */
gboolean tdad_mutation_measure (const TdadMutationPlan *plan, TdadStrength *strength,
                                GError **error);

/* Removes the sources of which the tests run nothing. Those need no mutants. */
gboolean tdad_mutation_keep_run_sources (const TdadMutationPlan *plan, GError **error);
