#pragma once
#include "project/tdad-project.h"

/* Prints the feature's proposed refactor with its reason and diff, and how to answer it. Returns
 * FALSE, and prints nothing, if it has none. */
gboolean tdad_cli_print_refactor (const TdadProject *project, const TdadNode *feature);
