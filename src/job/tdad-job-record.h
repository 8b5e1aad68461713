#pragma once
#include "job/tdad-job-state.h"

/* A job's state in the store. It shares the job's JSON with the workspace's record. */

void tdad_job_record_write (const TdadJobState *state, JsonObject *job);

/* Takes any version up to today's. */
TdadJobState *tdad_job_record_read (JsonObject *job, GError **error);
