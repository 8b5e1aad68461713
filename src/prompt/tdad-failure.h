#pragma once
#include "runner/tdad-result.h"

/* Writes the evidence of one failed test for a prompt, and shares the room out among its parts. */

/* Less than this says too little about a failure. */
#define TDAD_FAILURE_MIN_BYTES 1200

/* Appends the evidence of one test as Markdown, in about @limit bytes at most. @shown is a table of
 * strings that owns both sides, and starts empty. It notes each part under @title, so that a later
 * failure with the same part only refers to this one. */
void tdad_failure_append (GString *output, const TdadTestResult *test, const char *title,
                          GHashTable *shown, gsize limit);
