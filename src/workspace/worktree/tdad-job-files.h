#pragma once
#include "workspace/tdad-workspace.h"

/* Blocks. Writes what is on a job's branch into the user's checkout, whole or not at all, merged
 * with what the user has committed since the job began. Neither HEAD nor the index changes. Adds
 * a sentence to @warnings for each thing that the user must see to. */
gboolean tdad_job_files_bring_home (TdadWorkspace *workspace, GPtrArray *warnings, GError **error);
