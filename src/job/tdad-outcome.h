#pragma once

#include "agent/tdad-answer.h"
#include "job/tdad-job-state.h"

/* The input of a job's transitions (tdad-transition.h): what a phase has found, and the facts at
 * that moment. Everything here is borrowed. A list or a text that does not apply is NULL. */

/* The settings and the job's files at this moment. */
typedef struct {
  guint max_fixes;
  gboolean skips[TDAD_N_STEPS];
  gboolean is_skipped; /* the whole feature, by the user */
  gboolean reviews_spec;
  gboolean mutates;
  gboolean is_shared; /* the user works in the same files */

  const char *spec_path;
  const char *test_path;
  const char *unreadable; /* why one of those cannot be read */
  gboolean is_bug;        /* its description stands in for a spec */
  gboolean has_spec;
  gboolean has_scenarios;
  const char *spec_problem; /* a reason: which line of it cannot be read, and why */
  gboolean has_tests;
  gboolean has_attached_test;

  gboolean has_changed_app;
  gboolean has_changed_more_than_tests; /* the app, or its packages */
} TdadJobFacts;

/* An agent's answer, and what we saw it do. */
typedef struct {
  TdadAnswerKind kind;
  const char *text;

  const char *const *changed;
  const char *forbidden; /* a list for people, of the files that were put back */
  const char *aside;     /* where the agent's versions of those are */
  const char *secrets;   /* where it pasted one */
  const char *contested; /* the question about protected files that changed in the checkout */
  const char *obstacle;  /* why the job cannot continue without the user */
  const char *unmerged;  /* a file that still has conflict markers */

  gboolean saved_nothing; /* of a refactor: its last commit holds what its base does */

  const char *const *disputed_features;
  const char *const *disputed_files;
  gboolean disputes_only_action;
} TdadStepReport;

typedef enum {
  /* These leave the job where it is. */
  TDAD_OUTCOME_REMARK,       /* .reason */
  TDAD_OUTCOME_MESSAGE,      /* .text, from the user */
  TDAD_OUTCOME_CHANGE_ASKED, /* .text, from the user */
  TDAD_OUTCOME_SEAL_FOUND,   /* .seal, which the user made or accepted */
  TDAD_OUTCOME_STEP_BEGUN,   /* its agent is about to start */
  TDAD_OUTCOME_TESTS_EDITED, /* by the user, on its branch */
  TDAD_OUTCOME_SEALED,       /* .seal; .list, the tests that failed */
  TDAD_OUTCOME_CAUGHT_UP,    /* .list, the conflicts; .seal; .tests_changed; .lost_a_helper */

  /* In any phase. */
  TDAD_OUTCOME_STOPPED,
  TDAD_OUTCOME_BROKE,         /* .reason; trying again would not help */
  TDAD_OUTCOME_COULD_NOT_RUN, /* .reason; worth one more try */

  /* Of opening. */
  TDAD_OUTCOME_OPENED,       /* .decision, .reply and .text; .list, the features of a dispute */
  TDAD_OUTCOME_CONTESTED,    /* .reason, the question */
  TDAD_OUTCOME_OBSTRUCTED,   /* .reason, found when a killed step was ended */
  TDAD_OUTCOME_SPEC_CHANGED, /* since the seal */
  TDAD_OUTCOME_SEAL_BROKEN,  /* .text, the files */

  /* Of a step. */
  TDAD_OUTCOME_ANSWERED, /* .report */

  /* Of a run. */
  TDAD_OUTCOME_TESTS_PASSED,  /* .reason; .was_red; .text, a fault in the tests */
  TDAD_OUTCOME_TESTS_FAILED,  /* .reason */
  TDAD_OUTCOME_TESTS_ERRED,   /* .reason; .could_run, the time before */
  TDAD_OUTCOME_TESTS_REFUSED, /* .reason; they are not worth sealing */
  TDAD_OUTCOME_TESTS_FLAKY,   /* .reason; also of a landing */
  TDAD_OUTCOME_FILES_CHANGED, /* so the tests have to run again; also of a landing */
  TDAD_OUTCOME_FIXED_ADDRESS, /* .text */
  TDAD_OUTCOME_NOT_INSTALLED, /* .reason */

  /* Of mutation. */
  TDAD_OUTCOME_MUTATED, /* .strength */

  /* Of trying a challenge. The first two have .seal, and .list, the titles that it added. */
  TDAD_OUTCOME_CHALLENGE_PASSED,  /* .text, those titles for people */
  TDAD_OUTCOME_CHALLENGE_FAILED,  /* .reason; .text, the ones that failed */
  TDAD_OUTCOME_CHALLENGE_REFUSED, /* .reason; its tests are put back */

  /* Of a landing. */
  TDAD_OUTCOME_CHALLENGE_WITHDRAWN, /* .reason; .seal, without its tests */
  TDAD_OUTCOME_SENT_BACK,           /* .reason; .faults_tests */
  TDAD_OUTCOME_REVIEWABLE,
  TDAD_OUTCOME_NOT_COMMITTED, /* .reason */
  TDAD_OUTCOME_FINISHED,      /* .ending and .reason */
} TdadOutcomeKind;

typedef struct {
  TdadOutcomeKind kind;
  const char *reason;
  const char *text;
  const char *const *list;
  const TdadSeal *seal;
  const TdadStrength *strength;
  const TdadStepReport *report;
  TdadDecision decision;
  TdadReply reply;
  TdadEnding ending;
  gboolean was_red;
  gboolean could_run;
  gboolean tests_changed;
  gboolean lost_a_helper;
  gboolean is_from_review; /* it was sent back by feedback on its pull request */
  gboolean faults_tests;
} TdadOutcome;
