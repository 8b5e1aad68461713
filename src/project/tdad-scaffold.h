#pragma once
#include "project/tdad-feature-files.h"

/* Writes a skeleton for each of the feature's files that is missing. A feature whose test is
 * kept elsewhere in the project gets none. */
gboolean tdad_scaffold_write (const TdadProject *project, const TdadNode *feature, GError **error);

/* Brings the imports of a test skeleton that nobody has touched up to date with the feature's
 * prerequisites. */
gboolean tdad_scaffold_refresh (const TdadProject *project, const TdadNode *feature,
                                GError **error);

/* Whether the feature's test is one that the user attached, from outside the workflows. */
gboolean tdad_feature_has_attached_test (const TdadProject *project, const TdadNode *feature);
