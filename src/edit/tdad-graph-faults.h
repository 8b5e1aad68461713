#pragma once
#include "project/tdad-transaction.h"

/* Finds and fixes the problems that are common in a plan that an agent or a chat wrote, such as
 * a workflow file that no folder lists. */

typedef struct {
  guint n_all;
  guint n_strays; /* files that no folder leads to */
} TdadFileFaults;

/* Counts the project's problems that are in workflow files. Reads nothing. */
TdadFileFaults tdad_graph_count_file_faults (const TdadProject *project);

/* These block. */

/* Returns TdadProblems: those in the workflow files, one for each feature that has no description,
 * spec or test, and one for each linked test that does not exist. */
GPtrArray *tdad_graph_faults_find (const TdadProject *project);

/* Gives each workflow file that no folder leads to a folder node, moving a file that is not where
 * a folder would look for it. Returns those folders' keys. Commits. */
GPtrArray *tdad_graph_adopt_strays_in (TdadTransaction *edit, GError **error);
