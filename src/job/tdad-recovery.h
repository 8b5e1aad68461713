#pragma once
#include "workspace/tdad-repository.h"

/* Blocks. Recovers from a killed run. It applies the step's rules to what each agent had changed so
 * far, and commits the result to that job's branch. Then it removes the worktrees that were
 * left. */
gboolean tdad_recover_jobs (TdadRepository *repository, const TdadProject *project, GError **error);

/* Blocks. The key of a feature whose unfinished work lies in the user's checkout, or NULL. */
char *tdad_find_job_in_place (const TdadProject *project);
