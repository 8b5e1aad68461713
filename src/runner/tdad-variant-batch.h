#pragma once
#include "runner/tdad-runner.h"
#include "runner/tdad-variant.h"

/* Runs a feature's tests on many variants in one start of the runner, which then costs a small
 * part of a run for each. The runner edits the files itself, and may leave them edited, so the
 * project must be a scratch copy. See resources/mutation/variants.cjs. */

/* FALSE if a server or a hook must start anew for each test run. */
gboolean tdad_variant_batch_is_possible (const TdadProject *project);

/* Hears of each variant as it ends. Returns the time in milliseconds that the next may take, or 0
 * to stop. If it sets @skips, the batch soon continues with its last variant. */
typedef gint64 (*TdadVariantFunc) (guint index, TdadVariantOutcome outcome, gint64 duration_ms,
                                   gboolean *skips, gpointer data);

typedef enum {
  TDAD_BATCH_DONE,        /* or stopped */
  TDAD_BATCH_TIMED_OUT,   /* in the first variant that it has not reported */
  TDAD_BATCH_CRASHED,     /* the same, if it started at all */
  TDAD_BATCH_STRAY_ERROR, /* it reported all, but one of them failed outside any test */
} TdadBatchEnd;

/* Blocks. The first of @variants has test.timeoutSeconds. */
TdadBatchEnd tdad_variant_batch_run (const TdadProject *project, const TdadNode *feature,
                                     GPtrArray *variants, const TdadRunOptions *options,
                                     TdadVariantFunc on_variant, gpointer data);
