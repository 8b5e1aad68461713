#pragma once
#include "graph/tdad-graph.h"
#include <json-glib/json-glib.h>

#define TDAD_MAX_FOLDER_DEPTH 32

/* Reads the VS Code extension's workflow files, from the root's downwards. A wrong entry is left
 * out and added to @problems. */
TdadGraph *tdad_workflows_read (const char *root, GPtrArray *problems);

/* One file, checked just enough that editing it loses nothing. */
JsonObject *tdad_workflow_parse (const char *path, const char *text, GError **error);

/* A ghost is the card that the extension draws for a prerequisite in another folder. Ghosts and
 * their edges are not part of the plan, but some files contain them. */
gboolean tdad_workflow_is_ghost (JsonObject *node_or_edge);
