#pragma once
#include "status/tdad-explain.h"
#include "status/tdad-status.h"

/* The question that a feature asks the user, with the labels of its answers. The window, the
 * command line and Slack all show a TdadQuestion, and pass the chosen answer to
 * tdad_question_answer(). */

typedef enum {
  TDAD_CHOICE_RESET,
  TDAD_CHOICE_REJECT,
  TDAD_CHOICE_APPROVE,
  TDAD_CHOICE_RETRY,
  TDAD_CHOICE_START, /* start Auto-Pilot, since the question is answered already */
} TdadChoice;

#define TDAD_N_CHOICES 5

/* What a feature asks of the user. Its text is static, or borrowed from the status or the
 * explanation. */
typedef struct {
  const char *heading;                /* NULL if it asks nothing */
  const char *reason;                 /* may be NULL */
  const char *caveat;                 /* a clause that warns; may be NULL */
  GStrv flags;                        /* on the change that it asks about; else NULL */
  const char *advice;                 /* what the choices do; may be NULL */
  const char *page;                   /* of the inspector, with the evidence */
  const char *labels[TDAD_N_CHOICES]; /* NULL for a choice that it does not offer */
  gboolean takes_note;
  gboolean has_commit_message; /* see tdad-commit-message.h */
  gboolean is_urgent;          /* if not, it is shown only beside its evidence */
} TdadQuestion;

/* @explanation may be NULL. */
TdadQuestion tdad_question_make (const TdadStatus *status, const TdadNode *node,
                                 const TdadExplanation *explanation);

/* The heading of an urgent question, as far as the status alone tells it; else NULL. */
const char *tdad_question_get_heading (const TdadNodeStatus *feature);

/* Blocks. Gives any answer but TDAD_CHOICE_START, and returns a sentence on what follows. */
char *tdad_question_answer (const char *root, const char *target, TdadChoice choice,
                            const char *note, GError **error);
