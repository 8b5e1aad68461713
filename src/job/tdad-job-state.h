#pragma once

#include "project/tdad-step.h"
#include "proof/tdad-seal.h"
#include "store/tdad-state.h"
#include "workspace/rules/tdad-step-scope.h"

/* Everything that Auto-Pilot knows about a job, apart from its files. Any code may read it, but
 * only tdad-transition.h changes it. Notes, remarks and failures are reasons; see
 * base/tdad-reason.h. A remark becomes a flag for the reviewer. Lists are never NULL. */

typedef enum {
  TDAD_JOB_BUILD,    /* takes the feature to green */
  TDAD_JOB_REFACTOR, /* ends with a proposal; this and the next are never stored */
  TDAD_JOB_ACCEPTED, /* lands a proposal */
} TdadJobKind;

typedef enum {
  TDAD_PHASE_OPEN, /* its workspace is made ready */
  TDAD_PHASE_STEP, /* an agent works */
  TDAD_PHASE_RUN,  /* its own tests run */
  TDAD_PHASE_MUTATE,
  TDAD_PHASE_CHALLENGE, /* a challenger's tests are tried */
  TDAD_PHASE_LAND,
  TDAD_PHASE_ENDED,
} TdadPhase;

typedef enum {
  TDAD_ENDING_UNFINISHED, /* stopped, or its remaining steps were not asked for */
  TDAD_ENDING_GREEN,
  TDAD_ENDING_PREPARED,  /* the steps that were asked for are done, and no tests ran */
  TDAD_ENDING_IN_REVIEW, /* its pull request is open */
  TDAD_ENDING_NEEDS_YOU,
  TDAD_ENDING_BLOCKED,
  TDAD_ENDING_ERROR, /* its tests or its agent could not run */

  /* Of refactors only */
  TDAD_ENDING_PROPOSED,
  TDAD_ENDING_REFUSED,   /* it broke something */
  TDAD_ENDING_UNCHANGED, /* the agent found nothing worth changing */
  TDAD_ENDING_REFACTORED,

  /* Only of a job that continues in this run, so no summary has these */
  TDAD_ENDING_STAGED,
  TDAD_ENDING_HELD, /* until the staged work beneath it is settled */
} TdadEnding;

typedef struct {
  TdadStep step;
  GStrv files;      /* those that it changed, by our own comparison */
  char *notes;      /* the agent's, or NULL */
  char *failure;    /* why it did not count, or NULL */
  gboolean is_done; /* the agent said so, and its notes are not a complaint or an error */
} TdadJobAttempt;

/* An agent's objection to a test or a check. */
typedef struct {
  char *text; /* NULL if there is none */

  GStrv files; /* the project's own tests and settings that it is about */
} TdadDispute;

typedef struct {
  TdadSeal *seal;         /* NULL until they have been accepted */
  GStrv red;              /* the titles that failed when they were sealed */
  gboolean were_written;  /* by an agent of this job */
  gboolean need_vetting;  /* they have changed since the seal */
  gboolean lost_a_helper; /* to a conflict, so they need their writer */
  gboolean must_repeat;   /* they may be flaky, so they have to pass many times in a row */
  gboolean pass;          /* on the job's files as they are now; not stored */
} TdadJobTests;

typedef enum {
  TDAD_CHALLENGE_STAGE_NONE,    /* there is no fix to challenge */
  TDAD_CHALLENGE_STAGE_DUE,     /* once the tests pass */
  TDAD_CHALLENGE_STAGE_WRITTEN, /* its tests are shelved until they are tried */
  TDAD_CHALLENGE_STAGE_FAILING, /* they are sealed, and wait for a fix */
  TDAD_CHALLENGE_STAGE_PASSED,  /* they are sealed, and no other agent has seen them */
  TDAD_CHALLENGE_STAGE_VOID,    /* it ended without tests that could be kept */
} TdadChallengeStage;

typedef struct {
  /* Of the last round */
  TdadChallengeStage stage;
  gboolean was_refused; /* its agent gets no further try */
  GStrv tests;          /* the titles that it added */
  char *finding;        /* the tests that failed, or else passed; or why it is void. May be NULL. */

  guint n_caught; /* the rounds that found a fault, since fixed */
} TdadJobChallenge;

/* What the user has asked to be different about a feature that had a spec or tests already. */
typedef struct {
  char *text;          /* NULL if there is none */
  gboolean needs_spec; /* these two until an agent has revised them */
  gboolean needs_tests;
} TdadJobChange;

/* The part of the state that is not stored, and so lasts only until the job ends in this run. */
typedef struct {
  gboolean is_worth_storing;
  gboolean has_run;
  gboolean has_new_change;
  gboolean was_fixed;       /* an agent has worked on the app since the last run of tests */
  guint idle_fixes;         /* in a row that changed nothing */
  gboolean has_failed;      /* its own tests, in the last run */
  gboolean mends_flakiness; /* the user has asked for that */
  guint errors_in_a_row;
  TdadEnding ending;
  TdadDecision decision; /* what it asks of the user */
} TdadJobSession;

typedef struct {
  TdadJobKind kind;

  TdadPhase phase;
  TdadPhase resume; /* where it would continue; the same as the phase until it ends */
  TdadStep step;    /* the one that it is at, or was at last */
  guint attempts[TDAD_N_AGENT_STEPS]; /* those begun */
  gboolean is_attempt_open;           /* the last one begun has not come to a result */
  GPtrArray *log;                     /* TdadJobAttempt: the last few, oldest first */

  char *note;         /* what the last phase found */
  GPtrArray *remarks; /* for whoever reviews its commit */
  char *user_note;    /* plain text for the next prompts of its step, or NULL */

  TdadJobChange change;
  TdadJobTests tests;
  TdadJobChallenge challenge;
  TdadStrength *strength;  /* of its fix; NULL until it has begun one */
  gboolean needs_mutation; /* the fix or its tests have changed since the mutants were tried */
  TdadDispute dispute;     /* that waits for the user */
  TdadGrants grants;
  gboolean has_rewritten_action; /* after a dispute that the user has not seen */
  GStrv conflicts;
  gboolean is_approved; /* its change, by the user */

  TdadJobSession session;
} TdadJobState;

TdadJobState *tdad_job_state_new (TdadJobKind kind);
void tdad_job_state_free (TdadJobState *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadJobState, tdad_job_state_free)

/* The remarks as one reason, or NULL. */
char *tdad_job_state_dup_remarks (const TdadJobState *self);

/* The TdadNotes of the steps that its agents have finished. */
GPtrArray *tdad_job_state_list_notes (const TdadJobState *self);

/* The last notes that any of its agents but a challenger left, or NULL. */
const char *tdad_job_state_get_agent_notes (const TdadJobState *self);
