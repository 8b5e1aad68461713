#pragma once
#include <glib.h>

/* The names of a feature's files and of workflow files. They must agree with the VS Code
 * extension's, which opens the same projects. All calls are pure. */

/* The files that a feature has. */
typedef enum {
  TDAD_FILE_SPEC,
  TDAD_FILE_TEST,
  TDAD_FILE_ACTION,
} TdadFeatureFile;

#define TDAD_N_FEATURE_FILES 3

/* The name of a feature's files as the VS Code extension derives it, from `fileName` or else from
 * the title. Both may give "". */
char *tdad_name_from_file_name (const char *file_name);
char *tdad_name_from_title (const char *title);

/* A short ASCII id for something new. A title with no Latin letters gives @kind and a hash. */
char *tdad_name_new_id (const char *title, const char *kind);

/* .tdad/workflows/a/b/b.workflow.json for the folder `a/b`. */
char *tdad_name_workflow_file (const char *folder_key);
