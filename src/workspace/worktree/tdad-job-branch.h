#pragma once
#include "workspace/tdad-workspace.h"

/* Manages the branch on which a job in a worktree saves its work. The user may commit to that
 * branch too, and no call here discards the user's commits. All calls block. */

/* Makes @branch safe to reset to the record's head. Commits that the user has put on top become the
 * job's, which sets @has_adopted; others are kept on a branch that a remark names. Fails while the
 * user has it checked out. */
gboolean tdad_job_branch_take_back (TdadWorkspace *workspace, const char *branch, gboolean is_new,
                                    gboolean *has_adopted, GError **error);

gboolean tdad_job_branch_save (TdadWorkspace *workspace, GError **error);

gboolean tdad_job_branch_catch_up (TdadWorkspace *workspace, TdadCatchUp *merged, GError **error);

/* The @record's head, or the last of the commits that the user has put on top of it. It also finds
 * those commits after a Take Over that renamed the branch and was then killed. */
char *tdad_job_branch_dup_last_commit (const TdadRepository *repository, const TdadNode *feature,
                                       const TdadWorkspaceRecord *record);

/* Renames it to `…-@why-COMMIT`, where no later job touches it, and returns that short name. */
char *tdad_job_branch_set_aside (TdadWorkspace *workspace, const char *why, GError **error);

/* The same, and returns a sentence that says so. */
char *tdad_job_branch_drop (TdadWorkspace *workspace, GError **error);

/* The option by which `git rev-list --extended-regexp` finds the commits that save the work on the
 * feature @key. It matches the whole subject, since users also start subjects with `wip:`. */
char *tdad_job_branch_dup_grep (const char *key);
