#pragma once
#include "proof/mutation/tdad-mutants.h"
#include "runner/tdad-variant-batch.h"

/* Runs one feature's tests on variants of some source files, in a scratch copy. Servers start anew
 * for each variant. One thread uses it, and all calls block. */
typedef struct TdadMutantRunner TdadMutantRunner;

/* @home is the project in the user's checkout, and @project the one to copy. With @takes_turns,
 * each run waits as tdad-test-turn.h says. It uses the variables and the cancellable of @options.
 */
TdadMutantRunner *tdad_mutant_runner_new (const char *home, const TdadProject *project,
                                          const TdadNode *feature, gboolean takes_turns,
                                          const TdadRunOptions *options, GError **error);
void tdad_mutant_runner_free (TdadMutantRunner *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadMutantRunner, tdad_mutant_runner_free)

/* The TdadSources that variants edit. Call it before any run. */
void tdad_mutant_runner_set_sources (TdadMutantRunner *self, GPtrArray *sources);

/* Whether the project's build runs before the tests, each time. Returns whether that has changed:
 * a project may have no build, or be known to need it. */
gboolean tdad_mutant_runner_set_building (TdadMutantRunner *self, gboolean is_building);

/* Without edits. If not every test passes, the error says why. Otherwise later runs are compared
 * with this one, and get a multiple of its time. */
gboolean tdad_mutant_runner_run_control (TdadMutantRunner *self, GError **error);

TdadVariantOutcome tdad_mutant_runner_run (TdadMutantRunner *self, const TdadVariant *variant);

/* Takes the last variant out of the copy. Each run does that by itself, for the present sources. */
void tdad_mutant_runner_restore (TdadMutantRunner *self);

gboolean tdad_mutant_runner_can_batch (const TdadMutantRunner *self);
TdadBatchEnd tdad_mutant_runner_run_batch (TdadMutantRunner *self, GPtrArray *variants,
                                           TdadVariantFunc on_variant, gpointer data);

/* The variant that finds out which statements run. With @limits_loops it also shows that the real
 * code stays within that limit. */
TdadVariant *tdad_mutant_runner_make_probes (const TdadMutantRunner *self, gboolean limits_loops);

/* After its run, sets `has_run` of each statement, also by what a browser ran in the control. */
void tdad_mutant_runner_read_probes (TdadMutantRunner *self);
