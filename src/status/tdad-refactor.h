#pragma once
#include "store/tdad-store-refactors.h"

/* Compares a stored refactor with the user's repository, and closes it. All calls block. */

/* Whether git still has its commit. */
gboolean tdad_refactor_is_in_git (const TdadRefactor *self, const char *root);

/* Why it may no longer fit what is checked out, in a clause; or NULL. */
char *tdad_refactor_dup_drift (const TdadRefactor *self, const char *root);

/* What the user should know before answering, in a clause; or NULL. */
char *tdad_refactor_dup_caveat (const TdadRefactor *self, const char *root);

/* Stores it in a final state, and deletes its branch unless the user has checked it out or
 * committed to it. The store keeps its diff. */
gboolean tdad_refactor_close (TdadRefactor *self, const char *root, TdadRefactorState state,
                              GError **error);
