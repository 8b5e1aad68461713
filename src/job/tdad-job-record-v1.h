#pragma once
#include <json-glib/json-glib.h>

/* Migrates a job that the first release stored. Version 1 kept the job's state among the
 * workspace's members, with numbers for its phases, steps and flags. Returns that state in the form
 * of version 2. */
JsonObject *tdad_job_record_migrate_v1 (JsonObject *job);
