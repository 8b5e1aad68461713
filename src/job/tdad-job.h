#pragma once
#include "agent/tdad-task.h"
#include "job/tdad-transition.h"
#include "landing/tdad-gate.h"
#include "store/tdad-store-refactors.h"

/* A job is Auto-Pilot's work on one feature. Create it with tdad_job_new(), and call
 * tdad_job_do_phase() (tdad-phases.h) until it has ended. Each phase acts on the workspace, and
 * reports an outcome with tdad_job_report(). tdad-transition.h then decides what follows.
 *
 * A phase that meets an error calls tdad_job_fail(), which ends the job with that error as its
 * note. One thread uses a job at a time. All calls block. */

/* What the user wants of a job now. It may change while the job runs. */
typedef struct {
  gboolean skip_step[TDAD_N_STEPS];
  guint max_fixes;
  gboolean is_skipped; /* the whole feature */
} TdadOrders;

/* What a job is given. All of it outlives the job. */
typedef struct {
  TdadRepository *repository;
  TdadGate *gate;
  TdadSlot *slot; /* NULL in place, and for an accepted refactor */
  TdadOrders (*ask_orders) (gpointer data, const char *key);
  gpointer orders_data;
  const char *const *review; /* NULL for the config's */
} TdadJobSetting;

typedef struct {
  TdadJobSetting setting;
  const TdadJobState *state;
  TdadWorkspace *workspace;
  guint max_fixes;          /* as last ordered */
  TdadTask *task;           /* of the agent that is to start, or has just ended */
  TdadResult *result;       /* the evidence for the next prompt, or NULL */
  char *flags;              /* on its finished change; a reason, or NULL */
  char *finding;            /* what its present phase has reported; a reason, or NULL */
  gboolean has_sealed;      /* new tests, in its present phase */
  TdadRefactor *refactor;   /* once there is one */
  TdadCandidate *returned;  /* its staged work, if the gate has sent that back; or NULL */
  gboolean awaits_full_run; /* it is held until the staged work beneath it has landed */
} TdadJob;

TdadJob *tdad_job_new (const TdadJobSetting *setting, TdadJobKind kind, const char *key);
void tdad_job_free (TdadJob *self);

/* Loads the job that an earlier run has stored, if there is one. */
gboolean tdad_job_load (TdadJob *self, GError **error);

/* Stores the job, with what its feature is doing now. @detail is a reason, or NULL. */
gboolean tdad_job_store (TdadJob *self, TdadActivity activity, const char *detail, GError **error);

/* Passes @outcome to the job's transitions, which choose the next phase. */
void tdad_job_report (TdadJob *self, const TdadOutcome *outcome);

/* The same for an outcome that has only a reason, which it takes. */
void tdad_job_report_reason (TdadJob *self, TdadOutcomeKind kind, char *reason);
void tdad_job_finish (TdadJob *self, TdadEnding ending, char *reason);

/* Ends the job: as stopped if @error is a cancellation, and otherwise with an error. */
void tdad_job_fail (TdadJob *self, const GError *error);

/* Takes @result, which may be NULL. */
void tdad_job_set_result (TdadJob *self, TdadResult *result);

/* The same for a failure that no test shows. */
void tdad_job_set_problem (TdadJob *self, const char *problem, const char *detail);

/* Call it once the change is finished. Sets the job's flags: those in its state, and what a scan of
 * the new code finds. */
void tdad_job_gather_flags (TdadJob *self);

gboolean tdad_job_wants_review (const TdadJob *self, const char *point);

/* Takes @reason, and adds where TDAD has kept the ignored files that the job's agents wrote. */
char *tdad_job_mention_ignored_work (const TdadJob *self, char *reason);

/* Stores how it has ended, and lets go of its workspace. */
void tdad_job_close (TdadJob *self);

/* Words @reason in the user's language, as one line of a length that suits a summary. */
char *tdad_job_word_note (const char *reason);

/* Both return one line in the user's language. The first says what the last phase found, and the
 * second is like `fix 2 of 3`. */
char *tdad_job_dup_note (const TdadJob *self);
char *tdad_job_describe_step (const TdadJob *self);
