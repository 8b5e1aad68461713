/* The titles of several features or folders on one line, as plain text. The caller frees it. */

#pragma once
#include "graph/tdad-graph.h"

/* The folders that @node is in, such as `Shop › Auth`. */
char *tdad_titles_dup_path (const TdadNode *node);

/* The titles of @nodes as a list for a sentence. A long list is cut short. */
char *tdad_titles_dup_list (GPtrArray *nodes);
