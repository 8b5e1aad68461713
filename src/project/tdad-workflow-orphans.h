#pragma once
#include "graph/tdad-graph.h"

/* The workflow files that no folder node leads to, whose features are therefore not in @graph. */
GPtrArray *tdad_workflows_find_orphans (const char *root, const TdadGraph *graph);
