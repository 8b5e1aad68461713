#pragma once
#include <glib.h>

/* Blocks. Sorts these TdadNodes by when an agent last did @step for them: never first, and
 * otherwise in the order that they have. */
void tdad_history_sort_longest_ago (const char *home, const char *step, GPtrArray *features);
