#pragma once
#include <glib.h>

/* The three things that TDAD stores about where a feature stands: its state (what its last test run
 * found), its activity (what Auto-Pilot is doing with it), and its decision (the question that it
 * asks). status/tdad-tone.h combines them into what the user sees. */

/* From best to worst: a folder shows the worst of its features. */
typedef enum {
  TDAD_STATE_GREEN,
  TDAD_STATE_STALE,
  TDAD_STATE_PENDING,
  TDAD_STATE_REVIEW,
  TDAD_STATE_ERROR,
  TDAD_STATE_RED,
} TdadState;

#define TDAD_N_STATES 6

/* A state that a run of tests has earned; see proof/tdad-verdict.h. */
typedef struct {
  TdadState state;
  char *reason; /* one line, in the user's language */
  char *code;   /* the same as it is stored; see base/tdad-reason.h */
} TdadVerdict;

typedef enum {
  TDAD_ACTIVITY_NONE,
  TDAD_ACTIVITY_QUEUED,
  TDAD_ACTIVITY_SPEC,
  TDAD_ACTIVITY_TESTS,
  TDAD_ACTIVITY_RUN,
  TDAD_ACTIVITY_FIX,
  TDAD_ACTIVITY_CHALLENGE,
  TDAD_ACTIVITY_REFACTOR,
  TDAD_ACTIVITY_LANDING,
  TDAD_ACTIVITY_STAGED,  /* it waits for a full run */
  TDAD_ACTIVITY_WAITING, /* for a usage limit to end */
  TDAD_ACTIVITY_BLOCKED,
  TDAD_ACTIVITY_NEEDS_YOU,
} TdadActivity;

#define TDAD_N_ACTIVITIES (TDAD_ACTIVITY_NEEDS_YOU + 1)

/* Whether a job is working on the feature, or waits for a usage limit to end. */
gboolean tdad_activity_is_busy (TdadActivity activity);

/* What a feature that needs the user asks of them. */
typedef enum {
  TDAD_DECISION_NONE,
  TDAD_DECISION_SPEC,    /* is this spec right? */
  TDAD_DECISION_DIFF,    /* may this change land? */
  TDAD_DECISION_DISPUTE, /* is the agent right that a test is wrong? */
  TDAD_DECISION_STUCK,   /* should it try again? */
  TDAD_DECISION_FAULT, /* the same, after an error outside the feature; the next run retries anyway
                        */
  TDAD_DECISION_REFACTOR,  /* may this refactor land? No job waits for that */
  TDAD_DECISION_PROTECTED, /* keep the changes to protected files in the user's checkout? */
  TDAD_DECISION_FLAKY,     /* should an agent make its tests reliable? */
  TDAD_DECISION_CONFLICT,  /* may a change alter the other features that it conflicts with? */
} TdadDecision;

#define TDAD_N_DECISIONS 10

/* These numbers are stored. */
typedef enum {
  TDAD_REPLY_NONE = 0,
  TDAD_REPLY_APPROVE = 1,
  TDAD_REPLY_REJECT = 2,
} TdadReply;

const char *tdad_decision_get_id (TdadDecision decision);
TdadDecision tdad_decision_from_id (const char *id);

/* Ids are for files and scripts; labels are translated. No activity has NULL for both. */
const char *tdad_state_get_id (TdadState state);
const char *tdad_state_get_label (TdadState state);
const char *tdad_activity_get_id (TdadActivity activity);
const char *tdad_activity_get_label (TdadActivity activity);

/* An id that we do not know gives pending, or no activity. */
TdadState tdad_state_from_id (const char *id);
TdadActivity tdad_activity_from_id (const char *id);
