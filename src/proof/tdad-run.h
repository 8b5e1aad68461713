#pragma once
#include "proof/tdad-feature-run.h"

/* Runs tests in the user's checkout, for `tdad run`, `tdad verify` and the window. Both calls put a
 * passing feature in review if the runner configuration has changed without approval. They return
 * NULL and an error if the project's files or the store cannot be used. */

/* Names a shell command that an agent's `tdad run` runs first, to generate code from the agent's
 * edits.
 */
#define TDAD_GENERATE_VARIABLE "TDAD_GENERATE"

/* Blocks. The Run step: runs the tests of @features, seals those that run for the first time, and
 * records their states. Returns a TdadFeatureRun for each, in the same order. A feature without
 * real tests is pending and nothing is recorded for it, nor for one that @cancel cut short. Called
 * by one of Auto-Pilot's agents, it seals and records nothing. @on_output may be NULL. */
GPtrArray *tdad_run_features (const TdadProject *project, GPtrArray *features,
                              TdadOutputFunc on_output, gpointer output_data, GCancellable *cancel,
                              GError **error);

/* Blocks. Runs those of @features that have tests or a proof file, and judges them by those files
 * alone: it trusts nothing stored, seals nothing and changes no state. Only the history hears
 * of it. A run without a seal is unsealed. */
GPtrArray *tdad_verify_features (const TdadProject *project, GPtrArray *features,
                                 const TdadRunOptions *options, GError **error);
