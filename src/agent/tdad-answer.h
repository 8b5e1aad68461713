#pragma once
#include <glib.h>

/* How an agent's step ended. An agent answers by writing DONE, STUCK or DISPUTE to its done
 * file. The other kinds of answer are TDAD's own conclusions about an agent that wrote none. */

typedef enum {
  TDAD_ANSWER_DONE, /* which proves nothing: the tests decide */
  TDAD_ANSWER_STUCK,
  TDAD_ANSWER_DISPUTE,
  TDAD_ANSWER_CRASHED, /* it exited with an error and wrote no done file */
  TDAD_ANSWER_TIMED_OUT,
  TDAD_ANSWER_STOPPED,
  TDAD_ANSWER_LIMITED, /* its usage limit is reached */
  TDAD_ANSWER_OUTAGE,  /* the network or the model's service is down */
  TDAD_ANSWER_NO_CREDIT,
  TDAD_ANSWER_NOT_LOGGED_IN,
} TdadAnswerKind;

/* Whether the agent could not use its model, through no fault of the task. */
gboolean tdad_answer_kind_is_unavailable (TdadAnswerKind kind);

/* How an agent's step ended. */
typedef struct {
  TdadAnswerKind kind;
  char *text;       /* its notes or its reason; never NULL */
  gint64 resets_at; /* when a limit ends, in seconds since 1970; 0 if it did not say */

  /* Unless its agent never started; else NULL and 0. Times are milliseconds since 1970. */
  char *agent; /* the preset's label */
  gint64 began_at;
  gint64 ended_at;

  /* As far as the agent reports them; else 0, and an empty list */
  gint64 input_tokens;
  gint64 output_tokens;
  double cost_usd;
  GStrv refused; /* commands that its permissions did not allow */
} TdadAnswer;

TdadAnswer *tdad_answer_new (TdadAnswerKind kind, const char *text);

/* Reads the text of a done file. NULL while it is blank. */
TdadAnswer *tdad_answer_parse (const char *text);

TdadAnswer *tdad_answer_copy (const TdadAnswer *self);
void tdad_answer_free (TdadAnswer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadAnswer, tdad_answer_free)
