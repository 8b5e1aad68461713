#pragma once
#include "edit/tdad-edit-add.h"

/* Edits to the graph. Each blocks, works on the files as they are at that moment, and changes
 * nothing if it fails. Nodes are named as targets; see tdad_node_dup_target().
 *
 * To make several edits as one that can be undone, use the `_in` calls of the other tdad-edit-*.h
 * with a transaction. After a failure, tdad_transaction_finish() takes back what was done. */

/* Adds the feature with its skeleton files, and returns its key. */
char *tdad_edit_add_feature (const char *root, const TdadNewFeature *feature, GError **error);

/* A link that would close a cycle is refused, with that cycle. */
gboolean tdad_edit_link (const char *root, const char *prerequisite, const char *dependant,
                         GError **error);
gboolean tdad_edit_unlink (const char *root, const char *prerequisite, const char *dependant,
                           GError **error);

/* Removes the node and every link to it. Its files go to the trash; returns a sentence that says
 * where. */
char *tdad_edit_remove (const char *root, const char *target, GError **error);
