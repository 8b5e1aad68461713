#pragma once
#include <json-glib/json-glib.h>

/* Version 1 kept a job's state among the workspace's members, with numbers for its phases, steps
 * and flags. Returns that state as version 2. */
JsonObject *tdad_job_record_migrate_v1 (JsonObject *job);
