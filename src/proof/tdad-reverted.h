#pragma once
#include "store/tdad-store.h"

/* Features whose landing has been undone in git, as by `git revert` or `git reset`. Such a
 * feature is pending again, and its seal no longer applies. Readers ask tdad_is_reverted().
 * Whatever acts on seals calls tdad_reverted_settle() first. All calls block. */

/* @record may be NULL. Asks git only about a landed feature whose proof file is gone. */
gboolean tdad_is_reverted (const TdadProject *project, const TdadNode *feature,
                           const TdadRecord *record);

/* Makes the store forget that the feature was built. Its history stays. */
gboolean tdad_reverted_forget (const char *root, const char *key, GError **error);

/* Does that for each feature that has been reverted. */
gboolean tdad_reverted_settle (const TdadProject *project, GError **error);
