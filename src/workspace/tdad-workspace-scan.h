#pragma once
#include "workspace/tdad-workspace.h"

/* Blocks. The flags on what the job's agents have added to the app; see proof/scan/tdad-scan.h. */
char *tdad_workspace_scan (const TdadWorkspace *self);

/* Blocks. Whether one of those flags keeps the change from landing until the user approves it. */
gboolean tdad_workspace_needs_review (const TdadWorkspace *self);
