#pragma once
#include <glib.h>

typedef enum {
  TDAD_ANSWER_DONE, /* which proves nothing: the tests decide */
  TDAD_ANSWER_STUCK,
  TDAD_ANSWER_DISPUTE,
  TDAD_ANSWER_CRASHED, /* it exited with an error and wrote no done file */
  TDAD_ANSWER_TIMED_OUT,
  TDAD_ANSWER_STOPPED,
} TdadAnswerKind;

/* How an agent's step ended. */
typedef struct {
  TdadAnswerKind kind;
  char *text; /* its notes or its reason; never NULL */
} TdadAnswer;

TdadAnswer *tdad_answer_new (TdadAnswerKind kind, const char *text);

/* Reads the text of a done file. NULL while it is blank. */
TdadAnswer *tdad_answer_parse (const char *text);

void tdad_answer_free (TdadAnswer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadAnswer, tdad_answer_free)
