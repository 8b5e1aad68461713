#pragma once
#include "landing/tdad-candidate.h"

/* Whether work may land: its own tests pass, and no proven feature or check of the project fails
 * that did not fail without it. Only the test bed runs anything. */

/* Where the work is tested. Each function returns FALSE or NULL on an error or a cancellation. */
typedef struct {
  /* With the work. The second returns TdadCheckResults. */
  gboolean (*run_tests) (gpointer data, GPtrArray *runs, GError **error);
  GPtrArray *(*run_checks) (gpointer data, GError **error);

  /* Without it, and asked only after a failure. The first adds the TdadResults to compare with to
   * @results, by key; a feature that gets none counts as having passed. */
  gboolean (*find_earlier_results) (gpointer data, const char *const *keys, GHashTable *results,
                                    GError **error);
  GPtrArray *(*find_earlier_checks) (gpointer data, GError **error);
} TdadTestBed;

typedef struct {
  gboolean may_land;
  GPtrArray *check_results; /* these two if it may */
  char *remarks;            /* on what fails but blocks nothing; a reason, or NULL */
} TdadJudgement;

void tdad_judgement_clear (TdadJudgement *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadJudgement, tdad_judgement_clear)

/* @runs starts with those of the TdadCandidates in @members; the proven features follow. A lone
 * member that may not land is told why. Of several, none is: each needs a try of its own. */
gboolean tdad_judge_landing (TdadJudgement *self, GPtrArray *members, GPtrArray *runs,
                             const TdadTestBed *bed, gpointer data, GError **error);

/* The note of a member that lands, whose run is @own. */
char *tdad_judgement_describe (const TdadJudgement *self, const TdadFeatureRun *own);
