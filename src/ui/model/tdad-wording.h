#pragma once
#include "ops/tdad-status.h"

/* The words in which the window describes a node. Each is plain text on one line, and empty when
 * there is nothing to say. */

char *tdad_wording_dup_project_name (const TdadProject *project);
char *tdad_wording_dup_title (const TdadNode *node);

/* `2 of 3 tests pass`, `3 scenarios`, or for a folder `1 of 4 green` */
char *tdad_wording_dup_counts (const TdadNodeStatus *status);

/* What is wrong with it if anything is, else its description. */
char *tdad_wording_dup_note (const TdadNodeStatus *status);

/* `fix 2 of 3` */
char *tdad_wording_dup_activity (const TdadNodeStatus *status);

/* All that a card shows besides its title and state, for a screen reader. */
char *tdad_wording_dup_details (const TdadNodeStatus *status);

/* Whether something is being done, as against waiting. */
gboolean tdad_activity_is_busy (TdadActivity activity);
