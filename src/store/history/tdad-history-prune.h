#pragma once
#include <glib.h>

/* Blocks. Replaces runs that are older than 90 days, or not among the newest 20,000, by their sums
 * for each day. No figure of a report changes, except that charts show those runs by the day. Steps
 * and events stay: they are few, and the only record of costs and decisions. */
void tdad_history_prune (const char *home);
