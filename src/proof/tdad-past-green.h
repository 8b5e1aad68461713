#pragma once
#include "graph/tdad-graph.h"

/* Blocks. For tests that fail and were never seen passing here, as in a fresh clone, asks git
 * whether they once did: where Auto-Pilot landed the feature, or where it was sealed without ever
 * having been red. A proof file alone is not enough, since red tests have one too. */
void tdad_past_green_look_up (const char *home, const TdadNode *feature);
