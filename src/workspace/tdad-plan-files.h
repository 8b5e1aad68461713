#pragma once
#include "project/tdad-feature-owners.h"

/* Which files are the plan: those below .tdad/, and features' own files elsewhere. Paths are from
 * the project's root. */
gboolean tdad_is_plan_file (const TdadFeatureOwners *owners, const char *path);

/* Keeps those of @paths that are the plan. */
void tdad_keep_plan_files (const TdadProject *project, GPtrArray *paths);

/* The merge of a TdadDraftChange. It merges graphs and settings, and leaves other files theirs. */
GBytes *tdad_plan_files_merge (const char *path, GBytes *base, GBytes *ours, GBytes *theirs);
