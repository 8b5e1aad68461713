#pragma once
#include "graph/tdad-graph.h"
#include "project/tdad-step.h"

/* .tdad/debug/: evidence for people and agents to look at. No result depends on it, so failing to
 * write there is no error. */

/* Where the feature's traces and screenshots go, relative to the root. */
char *tdad_debug_files_dup_folder (const TdadNode *feature);

/* Removes the feature's traces and screenshots. */
void tdad_debug_files_clear (const char *root, const TdadNode *feature);

/* Between two copies of a project. Ignores a @path that is NULL, or not below .tdad/debug/. */
void tdad_debug_files_copy (const char *from_root, const char *to_root, const char *path);

/* Replaces the last prompt of that step. */
void tdad_debug_files_keep_prompt (const char *root, TdadStep step, const char *prompt);
