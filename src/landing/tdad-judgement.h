#pragma once
#include "landing/tdad-blame.h"
#include "landing/tdad-candidate.h"

/* Decides whether some commits may land. They may if the tests of their own features pass, and no
 * other feature or check fails that passed without them. Otherwise one commit is named as the
 * culprit.
 *
 * Commits are numbered as in tdad-blame.h. Only the request's TdadTester runs anything, and
 * tdad_judge_landing() fails only if the tester does. */

/* Each function returns NULL on an error or a cancellation. */
typedef struct {
  /* Returns the TdadFeatureRuns, in this order, and keeps them alive. With @tolerated, a set of
   * keys, it may stop when any other feature has failed; the rest are then cancelled. */
  GPtrArray *(*run_tests) (gpointer data, guint at, const char *const *keys, GHashTable *tolerated,
                           GError **error);

  /* Returns TdadCheckResults, which may be those of an earlier run unless @afresh is set. */
  GPtrArray *(*run_checks) (gpointer data, guint at, gboolean afresh, GError **error);
} TdadTester;

typedef struct {
  GPtrArray *members;      /* a TdadCandidate for each commit */
  const char *const *keys; /* the features to run, the members' included, in order */
  GHashTable *reputations; /* from tdad_reputations_new(); it learns from the experiments */
  const TdadTester *tester;
  gpointer data;
  gboolean keeps_order; /* else the runner has its own, and any feature may run before any other */
} TdadJudgeRequest;

typedef struct {
  TdadCandidate *culprit; /* it has been told why; NULL if they may land */
  GStrv involved;         /* the features whose tests showed its fault */
  GPtrArray *flaky;       /* the failed runs of the features that also passed; the tester's */

  /* If they may land */
  GPtrArray *runs; /* the one that counts for each feature; the tester's */
  char *remarks;   /* on what fails but blocks nothing; a reason, or NULL */
} TdadJudgement;

void tdad_judgement_clear (TdadJudgement *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadJudgement, tdad_judgement_clear)

gboolean tdad_judge_landing (TdadJudgement *self, const TdadJudgeRequest *request, GError **error);

/* The note of a member that lands. */
char *tdad_judgement_describe (const TdadJudgement *self, const TdadCandidate *member);
