#pragma once
#include "agent/tdad-answer.h"

/* Classifies the failures of agent programs, because Auto-Pilot treats each kind differently. It
 * waits for a usage limit or an outage to end, and stops at a rejected login or a lack of
 * credit. Anything else is a crash. */

/* @code is the program's own name for the error, such as `billing_error`, and @message its own
 * words, never the model's. Either may be NULL, and @http_status 0. */
TdadAnswerKind tdad_failure_classify (const char *code, gint64 http_status, const char *message);

/* The line of @output that says why a program ended: the last that is no part of a stack trace.
 * NULL if there is none. */
char *tdad_failure_dup_cause (const char *output);

/* For a program that has only printed @cause, which may be NULL, and exited. */
TdadAnswerKind tdad_failure_classify_exit (int exit_code, const char *cause);
