#pragma once
#include "autopilot/tdad-crew.h"
#include "job/tdad-work.h"

/* Drives one feature's work to its end: blocking phases in a thread, agents on the main loop.
 * Main thread only. Signals:
 *
 *   agent-started (TdadAgent *agent)
 *   test-output (const char *feature_key, GBytes *bytes)
 *   progress (const char *feature_key, const char *line)
 */
#define TDAD_TYPE_JOB (tdad_job_get_type ())
G_DECLARE_FINAL_TYPE (TdadJob, tdad_job, TDAD, JOB, GObject)

/* Takes @work. @crew must outlive the run. */
TdadJob *tdad_job_new (TdadWork *work, TdadCrew *crew);

/* It always ends, cancelled or not, and its work then says how. */
void tdad_job_run_async (TdadJob *self, GCancellable *cancel, GAsyncReadyCallback callback,
                         gpointer data);

/* Gives the work back. */
TdadWork *tdad_job_run_finish (TdadJob *self, GAsyncResult *result);
