#pragma once
#include "graph/tdad-graph.h"
#include "project/tdad-problem.h"

/* Finds the feature or the line to open when the user wants to fix a problem. */

/* The feature that owns the problem's file, or else the first feature that its message names; or
 * NULL. */
const TdadNode *tdad_problem_find_feature (const TdadProblem *problem, const TdadGraph *graph);

/* The line of its file with which its message begins, or 0. */
guint tdad_problem_get_line (const TdadProblem *problem);
