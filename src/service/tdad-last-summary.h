#pragma once
#include "autopilot/tdad-summary.h"

/* The summary of the last run, for a client that was not there when it ended. Both calls block. */

void tdad_last_summary_keep (const char *root, const TdadSummary *summary);

/* NULL if that run was killed, is still going on, or there has been none. Sets @at to when it
 * ended, in milliseconds since 1970. */
TdadSummary *tdad_last_summary_read (const char *root, gint64 *at);
