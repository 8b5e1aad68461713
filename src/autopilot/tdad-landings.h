#pragma once
#include "autopilot/tdad-plan.h"
#include "job/tdad-job.h"

/* Tracks staged features for the scheduler. When a full run lands a feature, this module ends it as
 * green in the plan. When a full run rejects a feature, this module reopens it, and hands the
 * failure to its next job. One thread uses it at a time. All calls block. */
typedef struct TdadLandings TdadLandings;

/* @gate and @plan must outlive it. If an earlier run left jobs that were built on one another, they
 * continue in that order. */
TdadLandings *tdad_landings_new (TdadGate *gate, TdadPlan *plan);
void tdad_landings_free (TdadLandings *self);

/* Call it for each job that has ended. Returns TRUE if the job was staged or held, so that the
 * caller must not end its feature. */
gboolean tdad_landings_take_job (TdadLandings *self, const TdadJob *job, const TdadNode *feature);

/* Acts on what the gate has decided. Adds a key and a line for the user to @news for each feature.
 * Returns whether any has landed. */
gboolean tdad_landings_update (TdadLandings *self, GPtrArray *news);

/* Before @job starts. Hands it what the gate has sent back, if anything. */
void tdad_landings_begin_job (TdadLandings *self, TdadJob *job, const TdadNode *feature);

/* The run is over. Ends the features that are still on their way. */
void tdad_landings_finish (TdadLandings *self);
