#pragma once
#include "graph/tdad-graph.h"
#include <json-glib/json-glib.h>

#define TDAD_MAX_FOLDER_DEPTH 32

/* Reads the VS Code extension's workflow files, from the root's downwards. What is faulty is left
 * out and added to @problems. */
TdadGraph *tdad_workflows_read (const char *root, GPtrArray *problems);

/* One file, checked just enough that editing it loses nothing. */
JsonObject *tdad_workflow_parse (const char *path, const char *text, GError **error);

/* Ghosts and their edges only draw a prerequisite from elsewhere; some files hold them anyway. */
gboolean tdad_workflow_is_ghost (JsonObject *node_or_edge);
