#pragma once
#include "runner/tdad-result.h"

/* Orders the files that each failed test executed, the likeliest culprit first: those in its
 * stack, then those with lines that no passing test reached. @results (TdadResult) are those of
 * one run in @root, with the executed lines of passing tests too, which are dropped here.
 * Dependencies and files outside the project are left out. */
void tdad_cortex_rank (const char *root, GPtrArray *results);

/* Only leaves those out, and makes the paths relative. */
void tdad_cortex_keep_own_files (const char *root, GPtrArray *results);
