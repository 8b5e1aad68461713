#pragma once
#include "agent/tdad-task.h"
#include "job/tdad-job-record.h"
#include "landing/tdad-gate.h"
#include "store/tdad-state.h"
#include "store/tdad-store-refactors.h"

/* What the user wants of a job now. It may change while the job runs. */
typedef struct {
  gboolean skip_step[TDAD_N_STEPS];
  guint max_fixes;
  gboolean is_skipped; /* the whole feature */
} TdadOrders;

/* What a job is given. All of it outlives the job. */
typedef struct {
  TdadRepository *repository;
  TdadGate *gate; /* these two are NULL in place */
  TdadSlot *slot;
  TdadOrders (*ask_orders) (gpointer data, const char *key); /* blocks */
  gpointer orders_data;
  const char *const *review; /* NULL for the config's */
} TdadWorkplace;

typedef enum {
  TDAD_WORK_BUILD,    /* takes the feature to green */
  TDAD_WORK_REFACTOR, /* ends with a proposal; this and the next keep no job record */
  TDAD_WORK_ACCEPTED, /* lands one, and needs no slot */
} TdadWorkKind;

/* What is done for one feature in each phase, and what is known so far. Every call blocks. A job
 * lends it to one thread at a time, and reads it only in between. */
typedef struct {
  TdadWorkplace place;
  const char *home; /* the user's checkout */
  TdadWorkKind kind;
  char *key;
  TdadRefactor *refactor; /* once there is one */
  TdadJobRecord *record;
  TdadDecision decision; /* what it asks of the user, once it has ended */
  gboolean keeps_record; /* whether there is anything to come back to */

  TdadProject *project; /* the job's copy */
  const TdadNode *feature;
  char *branch;
  TdadTask *task;     /* of the agent that is to start, or has just ended */
  TdadResult *result; /* of the last run */
  gboolean was_fixed; /* an agent has worked on the app since that run */
  guint idle_fixes;   /* in a row that changed nothing */
  char *messages;     /* from the user, for the next prompt; the job may add to it */
} TdadWork;

TdadWork *tdad_work_new (const TdadWorkplace *place, TdadWorkKind kind, const char *key);
void tdad_work_free (TdadWork *self);

/* Does the current phase, and advances the progress. For an agent's phase it only writes the
 * task, and returns TRUE: start the agent, then pass on its answer. */
gboolean tdad_work_do_phase (TdadWork *self, const TdadRunOptions *options);
void tdad_work_take_answer (TdadWork *self, const TdadAnswer *answer);

/* Shows that it waits for a usage limit to end then. */
void tdad_work_show_pause (TdadWork *self, gint64 until);

/* `fix 2 of 3`, for an agent's phase. */
char *tdad_work_describe_step (const TdadWork *self);

TdadActivity tdad_work_get_step_activity (const TdadWork *self);
