#pragma once
#include "agent/tdad-answer.h"

/* Collects what an unattended agent reports, whatever its format: lines to show to the user, and
 * the facts for its TdadAnswer. Every text argument may be NULL. Control characters are removed,
 * so an agent cannot send escape sequences to the user's terminal. */
typedef struct {
  GString *lines; /* for a terminal, not yet shown */
  gboolean is_in_sentence;

  /* DONE until the program itself reports a failure */
  TdadAnswerKind failure;
  char *reason;
  gint64 resets_at;
  gboolean is_hopeless; /* it would only go on retrying */
  gboolean turn_ended;  /* it has sent its final result, and begun nothing since */
  gboolean has_helpers; /* agents of its own are still at work */

  gint64 input_tokens;
  gint64 output_tokens;
  double cost_usd;
  GPtrArray *refused;
  GHashTable *calls; /* id → subject, of the tool calls that have no result yet */
} TdadTranscript;

typedef enum {
  TDAD_CALL_WORKED,
  TDAD_CALL_FAILED,
  TDAD_CALL_REFUSED,
} TdadCallEnd;

TdadTranscript *tdad_transcript_new (void);
void tdad_transcript_free (TdadTranscript *self);

/* The model's words: a whole message, or a piece that the next one continues. */
void tdad_transcript_add_message (TdadTranscript *self, const char *text);
void tdad_transcript_add_piece (TdadTranscript *self, const char *text);

/* The program's own words. */
void tdad_transcript_add_notice (TdadTranscript *self, const char *text);

/* TDAD's own words. */
void tdad_transcript_add_heading (TdadTranscript *self, const char *text);
void tdad_transcript_add_question (TdadTranscript *self, const char *text);

/* An indented line below a heading. */
void tdad_transcript_add_item (TdadTranscript *self, const char *text);

/* @subject is the command or the file. */
void tdad_transcript_start_call (TdadTranscript *self, const char *id, const char *tool,
                                 const char *subject);
void tdad_transcript_end_call (TdadTranscript *self, const char *id, TdadCallEnd end,
                               const char *output);

void tdad_transcript_fail (TdadTranscript *self, TdadAnswerKind kind, const char *reason);

/* Ends it with a line on tokens and cost, if any were reported. */
void tdad_transcript_add_usage (TdadTranscript *self);
