#pragma once
#include "status/tdad-readiness.h"
#include "ui/model/tdad-control.h"

/* Decides which of the four steps the user can take for the selected feature, and which to
 * suggest. This is a pure function of the status. The step bar only shows its result. */

typedef enum {
  TDAD_OFFER_BDD,
  TDAD_OFFER_TESTS,
  TDAD_OFFER_RUN,
  TDAD_OFFER_FIX,
} TdadOffer;

#define TDAD_N_OFFERS 4

/* Which of the four steps a person can take now. Its text is static. */
typedef struct {
  const char *obstacle[TDAD_N_OFFERS]; /* why it cannot be taken; NULL if it can */
  gboolean is_done[TDAD_N_OFFERS];
  gboolean can_take_over; /* which is then offered in place of the steps */
  int next;               /* the step to suggest, or -1 */
  const char *advice;     /* one sentence on what to do */
} TdadStepOffer;

/* @selected may be NULL or a folder. */
TdadStepOffer tdad_step_offer_make (const TdadStatus *status, const TdadNode *selected,
                                    TdadRunning running);

/* Why nothing else can start, or NULL. */
const char *tdad_running_get_obstacle (TdadRunning running);
