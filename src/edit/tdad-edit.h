#pragma once
#include "edit/tdad-edit-add.h"

/* Edits to the plan, each as one call: add, link, unlink and remove.
 *
 * Each call blocks, takes the edit lock, and works on the files as they are at that moment. On
 * failure it sets @error and changes nothing. Features and folders are named by targets; see
 * tdad_graph_find_target().
 *
 * To combine several edits, or to be able to undo them, use tdad_edit_run() in tdad-edit-undo.h
 * with the `_in` calls of the other tdad-edit-*.h headers. */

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
