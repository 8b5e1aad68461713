#pragma once
#include "job/tdad-job-record.h"
#include "workspace/tdad-repository.h"

/* The subject of each commit that we make on a job's branch. */
char *tdad_job_branch_dup_subject (const char *key);

/* Blocks. Makes @branch safe to reset to the record's head. Commits that the user has put on top
 * become the job's; others are kept on a branch that the remarks name. Fails while the user has it
 * checked out. Sets @has_adopted if the head moved. */
gboolean tdad_job_branch_take_back (TdadRepository *repository, const char *key, const char *branch,
                                    TdadJobRecord *record, gboolean *has_adopted, GError **error);
