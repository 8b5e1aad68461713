#pragma once
#include "agent/tdad-task.h"
#include "autopilot/tdad-ledger.h"
#include "autopilot/tdad-progress.h"
#include "base/tdad-process.h"
#include "runner/tdad-result.h"

/* What is done for one feature in each phase, and what is known so far. Every call blocks. A job
 * lends it to one thread at a time, and reads it only in between. */
typedef struct {
  char *root;
  char *key;
  TdadProgress progress;
  char *note; /* what the last phase found, in one line */

  TdadProject *project;
  const TdadNode *feature;
  TdadLedger *ledger;
  TdadTask *task;      /* of the agent that is to start, or has just ended */
  TdadResult *result;  /* of the last run */
  GPtrArray *attempts; /* TdadAttempt, of the step of that task */
} TdadWork;

TdadWork *tdad_work_new (const char *root, const char *key, const gboolean skip_step[TDAD_N_STEPS]);
void tdad_work_free (TdadWork *self);

/* Does the current phase, and advances the progress. For an agent's phase it only writes the
 * task, and returns TRUE: start the agent, then pass on its answer. */
gboolean tdad_work_do_phase (TdadWork *self, TdadOutputFunc on_output, gpointer output_data,
                             GCancellable *cancel);
void tdad_work_take_answer (TdadWork *self, const TdadAnswer *answer);

/* `fix 2 of 3`, for an agent's phase. */
char *tdad_work_describe_step (const TdadWork *self);
