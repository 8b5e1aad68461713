#pragma once
#include "workspace/tdad-workspace.h"

/* Sorts out who changed what during a step in the user's checkout, where the user and the agent
 * edit the same files. */

/* Blocks. Ends a step in the user's checkout, where the user may have made any change. So only
 * proof files and the job's own files are put back; the rest become strays or contested files. With
 * @was_killed, what changed after the agent's last sign of life is left alone. */
TdadStepChanges *tdad_shared_edits_sort_out (TdadWorkspace *workspace, gboolean was_killed,
                                             GError **error);
