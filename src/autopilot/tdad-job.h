#pragma once
#include "autopilot/tdad-crew.h"
#include "autopilot/tdad-listener.h"
#include "job/tdad-work.h"

/* Takes one feature's work through its phases to its end, and starts the agents that they need. */
typedef struct {
  TdadWork *work;
  TdadCrew *crew;
  const TdadListener *listener;
  GCancellable *stop;     /* of this job; must be cancelled when the run's is */
  GCancellable *stop_run; /* only this one ends a landing, which other jobs may share */
} TdadJob;

/* Blocks, in a thread of the job's own. It always ends, stopped or not, and the work says how. */
void tdad_job_run (TdadJob *self);
