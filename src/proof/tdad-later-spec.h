#pragma once
#include "project/tdad-project.h"
#include "store/tdad-store-pulls.h"

/* A spec that the user has edited since its feature was last pushed. If that pull request is
 * merged, the edit is still to be built. The calls block. */

/* The spec's present version, to store as a TdadPull's `spec`. */
char *tdad_later_spec_dup_version (const TdadProject *project, const TdadNode *feature);

gboolean tdad_later_spec_exists (const TdadProject *project, const TdadNode *feature,
                                 const TdadPull *pull);

/* Tells the user what to do about such an edit. */
const char *tdad_later_spec_get_note (void);
