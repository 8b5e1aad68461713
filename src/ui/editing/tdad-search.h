#pragma once
#include "graph/tdad-graph.h"

/* The folders that @node is in: `Shop › Auth`. */
char *tdad_search_dup_path (const TdadNode *node);
