#pragma once
#include "autopilot/tdad-plan.h"
#include "job/tdad-job.h"

/* Follows the features whose jobs have ended at the gate, and keeps the plan in step with what
 * becomes of them: they land, or their jobs go on. One thread uses it at a time. All calls block.
 */
typedef struct TdadLandings TdadLandings;

/* Both must outlive it. Jobs that an earlier run left on top of one another will go on in order. */
TdadLandings *tdad_landings_new (TdadGate *gate, TdadPlan *plan);
void tdad_landings_free (TdadLandings *self);

/* Returns whether @job has ended in a way that is this module's business. */
gboolean tdad_landings_take_job (TdadLandings *self, const TdadJob *job, const TdadNode *feature);

/* Acts on what the gate has decided. Adds a key and a line for the user to @news for each feature.
 * Returns whether any has landed. */
gboolean tdad_landings_update (TdadLandings *self, GPtrArray *news);

/* Before @job starts. Hands it what the gate has sent back, if anything. */
void tdad_landings_begin_job (TdadLandings *self, TdadJob *job, const TdadNode *feature);

/* The run is over. Ends the features that are still on their way. */
void tdad_landings_finish (TdadLandings *self);
