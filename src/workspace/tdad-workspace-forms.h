#pragma once
#include "workspace/tdad-workspace.h"

/* Makes, resumes and recovers workspaces. This is the only module that chooses between a
 * worktree and the user's checkout. @repository and @slot must outlive the workspace. */

/* For a new job: in @slot, or with NULL in the user's checkout. Touches nothing yet. */
TdadWorkspace *tdad_workspace_new (TdadRepository *repository, TdadSlot *slot, const char *key);

/* Blocks. Takes up the stored job's @record, which it takes. Returns FALSE without an error if that
 * was made in the other form and holds no work, so that the job starts anew. */
gboolean tdad_workspace_resume (TdadWorkspace *self, TdadWorkspaceRecord *record, GError **error);

/* Blocks. Ends the step that a killed run has left open for @feature, if there is one. */
gboolean tdad_workspace_recover (TdadRepository *repository, const TdadNode *feature,
                                 GError **error);

/* Blocks, and needs the run's lock. Puts the work of @feature's stored job into the user's
 * checkout, with what it had shelved. Sets @branch to the one that keeps a copy, if any. Adds
 * to @warnings a sentence for each thing that the user must see to. */
gboolean tdad_workspace_bring_home (TdadProject *project, const TdadNode *feature, char **branch,
                                    GPtrArray *warnings, GError **error);

/* Blocks. See discard() in tdad-workspace.h. Takes @record. */
char *tdad_workspace_discard (TdadProject *project, const TdadNode *feature,
                              TdadWorkspaceRecord *record, const char *spec, gboolean wrote_tests,
                              GError **error);
