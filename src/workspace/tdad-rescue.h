#pragma once
#include "workspace/tdad-workspace.h"

/* Copies work that a job would otherwise lose to a folder where the user can find it, and adds a
 * remark that names the folder. All calls block. */

/* Before @files are shelved in the user's checkout, where a fixer's changes may include what the
 * user saved meanwhile. They may be another job's. */
gboolean tdad_rescue_before_shelving (TdadWorkspace *workspace, const TdadChangeSet *files,
                                      TdadPathFilter filter, GError **error);

/* After a step: the job's files that no commit may hold. Returns, as a reason, the secrets that the
 * agent has to take out of other files; or NULL. */
char *tdad_rescue_withheld (TdadWorkspace *workspace);

/* After a writer's step. It is told to keep what the user typed into a skeleton, but may not have.
 */
void tdad_rescue_typed_lines (TdadWorkspace *workspace);

/* Names what agents wrote that is in no commit, and so gone from a worktree; or NULL. Files that
 * the text @named has already are skipped. */
char *tdad_rescue_describe_uncommitted (const TdadWorkspace *workspace, const char *named);
