#pragma once
#include "graph/tdad-graph.h"

/* Blocks. The workflow files that belong to no folder of the plan, and whose features are therefore
 * not in @graph. */
GPtrArray *tdad_workflows_find_orphans (const char *root, const TdadGraph *graph);
