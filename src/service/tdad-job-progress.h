#pragma once
#include "store/tdad-state.h"

/* Works out how far a job is, and what its agent is doing, from what a client can see outside the
 * engine. The Agents view shows this. */

/* In the order in which they are listed. */
typedef enum {
  TDAD_JOB_STAGE_RUNNING,
  TDAD_JOB_STAGE_STAGED,
  TDAD_JOB_STAGE_QUEUED,
  TDAD_JOB_STAGE_ENDED,
  TDAD_JOB_STAGE_ABSENT, /* it has no part in this run, or in the last one */
} TdadJobStage;

typedef struct {
  TdadActivity activity;
  gboolean has_agent; /* one is working now, or is asking the user in its terminal */
  gboolean took_part;
} TdadJobSigns;

TdadJobStage tdad_job_stage_derive (const TdadJobSigns *signs);

/* The last tool call in an agent's @output, or for an agent that shows none its last line. One
 * line, which may be empty. */
char *tdad_output_dup_last_action (const char *output, gsize length);

/* Blocks. The files in @folder that differ from its commit, and have changed since @since, in
 * milliseconds since 1970. Empty without git. */
GPtrArray *tdad_job_list_fresh_changes (const char *folder, gint64 since);
