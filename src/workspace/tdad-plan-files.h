#pragma once
#include "project/tdad-project.h"

/* Which files are the plan: those below .tdad/, and features' own files elsewhere. Paths are from
 * the project's root. */
typedef struct TdadPlanFiles TdadPlanFiles;

/* @project must outlive it. */
TdadPlanFiles *tdad_plan_files_new (const TdadProject *project);
void tdad_plan_files_free (TdadPlanFiles *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPlanFiles, tdad_plan_files_free)

gboolean tdad_plan_files_has (const TdadPlanFiles *self, const char *path);

/* NULL for a file that the features share. */
const TdadNode *tdad_plan_files_get_feature (const TdadPlanFiles *self, const char *path);

/* Keeps those of @paths that are the plan. */
void tdad_keep_plan_files (const TdadProject *project, GPtrArray *paths);

/* The merge of a TdadDraftChange. It merges graphs and settings, and leaves other files theirs. */
GBytes *tdad_plan_files_merge (const char *path, GBytes *base, GBytes *ours, GBytes *theirs);
