#pragma once

#include "job/tdad-outcome.h"

/* Describes one kind of agent step, such as Fix, to a job. Each other file in this folder defines a
 * TdadStepKind, and project/tdad-step.h lists them. A kind's functions are a part of the job's
 * transitions, so they touch no file or process. Each function may be NULL. */

typedef enum {
  TDAD_MOVE_ON,   /* to the first step that is needed, else to the tests, else to the landing */
  TDAD_MOVE_STEP, /* to .step */
  TDAD_MOVE_ASK,  /* the user, for .decision */
  TDAD_MOVE_STAY, /* the same phase again, at no cost */
  TDAD_MOVE_END,  /* with .ending */
} TdadMoveKind;

/* Where a job goes next. */
typedef struct {
  TdadMoveKind kind;
  char *reason; /* becomes the job's note, which takes it; NULL keeps the note */
  TdadStep step;
  TdadDecision decision;
  TdadEnding ending;
} TdadMove;

typedef struct {
  TdadActivity activity;
  TdadStepAccess access; /* what its agent may change */
  guint extra_tries;     /* beyond autopilot.maxFixes */
  gboolean is_urgent;    /* when it is needed, it goes before the steps that are listed earlier */
  gboolean merges; /* its changes are compared with the tip, and not with the files before it */
  gboolean keeps_approval; /* the user need not review the change again after it */
  /* An optional step leaves the job's files as they are, so the tests still pass. It needs no
   * attempts left. Its `finish` is also called for an agent that failed, was stuck or broke the
   * rules. */
  gboolean is_optional;

  /* What the progress line says for the first attempt, and for later attempts. Both are marked with
   * N_, and the second takes the attempt and the limit. One of them may be NULL. */
  const char *doing;
  const char *doing_again;

  /* Why the job has to do this step before it continues, as a reason; or NULL. A refactor asks only
   * its own step. */
  char *(*find_need) (const TdadJobState *state, const TdadJobFacts *facts);

  /* Just before its agent starts. A job may be stopped at a step without getting that far. */
  void (*begin) (TdadJobState *state);

  /* Chooses the next move after an agent that kept the rules, and was neither stuck nor stopped. */
  TdadMove (*finish) (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report);
} TdadStepKind;

#define TDAD_DECLARE_STEP_KIND(value, name, ...) extern const TdadStepKind tdad_step_kind_##name;
TDAD_FEATURE_STEPS (TDAD_DECLARE_STEP_KIND)
