#pragma once
#include "project/tdad-transaction.h"

/* Removing features and folders within a transaction. */

/* Commits. Returns a sentence that says where their files went. */
char *tdad_edit_remove_in (TdadTransaction *edit, const char *const *targets, GError **error);

/* Whether anything outside @node has files in @dir. */
gboolean tdad_edit_is_shared (const TdadGraph *graph, const TdadNode *node, const char *dir);
