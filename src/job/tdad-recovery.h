#pragma once
#include "workspace/tdad-repository.h"

/* Blocks. After TDAD was killed: judges what each agent that was at work had done so far, and
 * commits it to its job's branch. Then removes the worktrees that were left. */
gboolean tdad_recover_jobs (TdadRepository *repository, const TdadProject *project, GError **error);

/* Blocks. The key of a feature whose unfinished work lies in the user's checkout, or NULL. */
char *tdad_find_job_in_place (const TdadProject *project);
