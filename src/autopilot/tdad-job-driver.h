#pragma once
#include "autopilot/tdad-agent-pool.h"
#include "autopilot/tdad-listener.h"
#include "job/tdad-job.h"

/* Runs one job's phases until the job has ended, and starts the agents that its steps need. */
typedef struct {
  TdadJob *job;
  TdadAgentPool *pool;
  const TdadListener *listener;
  GCancellable *stop;     /* of this job; must be cancelled when the run's is */
  GCancellable *stop_run; /* only this cancels a landing, so that finished work is not held up */
} TdadJobDriver;

/* Blocks, in a thread of the job's own. It always ends, stopped or not, and the job's state says
 * how. */
void tdad_job_driver_run (TdadJobDriver *self);
