#pragma once
#include "runner/tdad-result.h"

/* Appends what was seen of one test, as Markdown with fenced parts, in about @limit bytes at most.
 * What a short part does not need goes to the long ones. */
void tdad_failure_append (GString *output, const TdadTestResult *test, gboolean with_error,
                          gsize limit);
