#pragma once
#include "agent/tdad-answer.h"

/* Tells the failures of agent programs apart. Each kind is met in its own way: a limit or an outage
 * is waited out, a failed login or a lack of credit stops the run, and the rest is a crash. */

/* @code is the program's own name for the error, such as `billing_error`, and @message its own
 * words, never the model's. Either may be NULL, and @http_status 0. */
TdadAnswerKind tdad_failure_classify (const char *code, gint64 http_status, const char *message);

/* The line of @output that says why a program ended: the last that is no part of a stack trace.
 * NULL if there is none. */
char *tdad_failure_dup_cause (const char *output);

/* For a program that has only printed @cause, which may be NULL, and exited. */
TdadAnswerKind tdad_failure_classify_exit (int exit_code, const char *cause);
