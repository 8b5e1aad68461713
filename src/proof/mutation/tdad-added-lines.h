#pragma once
#include "project/tdad-project.h"

/* Which lines a feature added to the app. Lines are as in runner/evidence/tdad-lines.h. All calls
 * block. */

/* Those of @after that @before, which may be NULL, lacks. Indenting a line does not add it. */
GArray *tdad_added_lines_compare (GBytes *before, GBytes *after, GError **error);

/* Adds a TdadSource to @sources for each file that still has lines from the feature's commits. */
void tdad_added_lines_find_committed (const TdadProject *project, const TdadNode *feature,
                                      GPtrArray *sources);
