#pragma once
#include "runner/tdad-result.h"

/* Ranks the files that a failed test executed; see docs/executed-lines.md. @results (TdadResult)
 * are those of one run in
 * @root, with the executed lines of passing tests too. Call the two functions in this order. */

/* Leaves out dependencies and files outside the project, makes the paths relative, and adds the
 * app's files in each stack to the executed ones. */
void tdad_cortex_keep_own_files (const char *root, GPtrArray *results);

/* Orders the files that each failed test executed, the likeliest culprit first, by its stack, the
 * changed lines, the lines that no passing test reached, and words. Passing tests lose theirs. */
void tdad_cortex_rank (const char *root, GPtrArray *results);
