#pragma once
#include "project/tdad-feature-files.h"
#include "project/tdad-journal.h"

/* Writing the skeletons of a feature: placeholder files for its spec, test and action. No call
 * overwrites what a person has typed. All calls block. */

/* Writes a skeleton for each of the feature's files that is missing. A feature whose test is
 * kept elsewhere in the project gets none. */
gboolean tdad_scaffold_write (const TdadProject *project, const TdadNode *feature, GError **error);
gboolean tdad_scaffold_write_in (TdadJournal *journal, const TdadProject *project,
                                 const TdadNode *feature, GError **error);

/* Brings skeletons that nobody has touched up to date with the feature's title, description and
 * prerequisites. @earlier is the feature as it was before an edit. */
gboolean tdad_scaffold_refresh (TdadJournal *journal, const TdadProject *project,
                                const TdadNode *feature, const TdadNode *earlier, GError **error);

/* Whether the feature's test is one that the user attached, from outside the workflows. */
gboolean tdad_feature_has_attached_test (const TdadProject *project, const TdadNode *feature);
