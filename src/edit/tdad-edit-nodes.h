#pragma once
#include "project/tdad-transaction.h"

/* Helpers for the tdad-edit-*.c files. They find the nodes that an edit names, and commit
 * changes to those nodes. A node lasts only until the transaction's next commit. */

const TdadGraph *tdad_edit_get_graph (TdadTransaction *edit);

/* These refuse the root, which only tdad_edit_find_folder() finds. */
const TdadNode *tdad_edit_find (TdadTransaction *edit, const char *target, GError **error);
GPtrArray *tdad_edit_find_all (TdadTransaction *edit, const char *const *targets, GError **error);
const TdadNode *tdad_edit_find_folder (TdadTransaction *edit, const char *key, GError **error);

/* Commits, then brings the skeletons of the @changed nodes up to date. */
gboolean tdad_edit_commit (TdadTransaction *edit, GPtrArray *changed, GError **error);
