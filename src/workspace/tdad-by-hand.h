#pragma once
#include "status/tdad-status.h"

/* Features that the user has made green in their checkout, perhaps with code that is not committed.
 * Committing the tests of such a feature would put failing tests on the branch, and an agent would
 * then build it a second time. All calls block. */

/* The features (TdadNode) whose green may rest on @uncommitted, the paths that differ from HEAD.
 * With @only_new_tests, those whose test file is committed are left out. */
GPtrArray *tdad_by_hand_list_suspects (const TdadStatus *status, GPtrArray *uncommitted,
                                       gboolean only_new_tests);

/* Whether any of @uncommitted is code on which a green can rest. */
gboolean tdad_by_hand_has_code (const TdadProject *project, GPtrArray *uncommitted);

/* What to tell the user about such a feature. */
const char *tdad_by_hand_get_note (void);
