#pragma once
#include "graph/tdad-graph.h"
#include "project/tdad-problem.h"

/* Where to take a user who wants to mend a problem. */

/* The feature whose file it is about, or else the first that it names; or NULL. */
const TdadNode *tdad_problem_find_feature (const TdadProblem *problem, const TdadGraph *graph);

/* The line of its file with which its message begins, or 0. */
guint tdad_problem_get_line (const TdadProblem *problem);
