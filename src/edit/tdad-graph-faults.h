#pragma once
#include "project/tdad-transaction.h"

/* What is wrong with a graph that an agent or a chat wrote. */

typedef struct {
  guint n_all;
  guint n_strays; /* files that no folder leads to */
} TdadFileFaults;

/* Of the project's problems, those in workflow files. Reads nothing. */
TdadFileFaults tdad_graph_count_file_faults (const TdadProject *project);

/* These block. */

/* TdadProblems: the project's own, features that nothing could be written from, and tests that are
 * linked but missing. */
GPtrArray *tdad_graph_faults_find (const TdadProject *project);

/* Gives each workflow file that no folder leads to a folder node, moving a file that is not where
 * a folder would look for it. Returns those folders' keys. Commits. */
GPtrArray *tdad_graph_adopt_strays_in (TdadTransaction *edit, GError **error);
