#pragma once
#include "project/tdad-project.h"

#include <json-glib/json-glib.h>

/* What a prompt says about the project around a feature. Text is a Markdown list of bounded size,
 * and may be empty. */

/* Blocks. The manifests, how the app is started, and the packages. */
char *tdad_surroundings_describe_stack (const TdadProject *project);

/* Blocks. The paths of the feature's linked files, and with @general_too those of the documents
 * directly in the project's docs folder. */
char *tdad_surroundings_list_documents (const TdadProject *project, const TdadNode *feature,
                                        gboolean general_too);

/* Sets `testSettings` and `servers`. */
void tdad_surroundings_add_test_settings (JsonObject *variables, const TdadProject *project,
                                          const TdadNode *feature);
