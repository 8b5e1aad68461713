#pragma once
#include "job/tdad-job-state.h"

/* Converts a job's state to and from the JSON in the store. The workspace's record is stored in the
 * same JSON object. */

void tdad_job_record_write (const TdadJobState *state, JsonObject *job);

/* Reads any version up to the current one. Fails for a job that a newer TDAD has stored. */
TdadJobState *tdad_job_record_read (JsonObject *job, GError **error);
