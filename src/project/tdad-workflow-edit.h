#pragma once
#include "project/tdad-transaction.h"

/* Changes to workflow files within a transaction, in the VS Code extension's spelling. Nodes are
 * those of the transaction's project. Members that we do not know are left as they are. */

/* The node's own JSON. */
JsonObject *tdad_workflow_open_node (TdadTransaction *edit, const TdadNode *node, GError **error);

/* Both return the new node's JSON. @position may be NULL, for the next free place. */
JsonObject *tdad_workflow_add_feature (TdadTransaction *edit, const char *folder_key,
                                       const char *id, const char *title, const TdadPoint *position,
                                       GError **error);
JsonObject *tdad_workflow_add_folder (TdadTransaction *edit, const char *parent_key, const char *id,
                                      const char *title, const TdadPoint *position, GError **error);

/* Whether a new node in that folder could not have this id, or its files this name. */
gboolean tdad_workflow_is_taken (TdadTransaction *edit, const char *folder_key, const char *id);

/* Removes the nodes, and every link from or to anything in them. */
gboolean tdad_workflow_remove (TdadTransaction *edit, GPtrArray *nodes, GError **error);

/* Moves the node's entry, which must have no links, to another folder, where it has @id and its
 * directory is called @name. */
gboolean tdad_workflow_move (TdadTransaction *edit, const TdadNode *node, const char *folder_key,
                             const char *id, const char *name, GError **error);

/* Stores @places, which maps targets to TdadPoints, and marks the folder's positions as exact. */
gboolean tdad_workflow_place (TdadTransaction *edit, const TdadNode *folder, GHashTable *places,
                              GError **error);

gboolean tdad_workflow_link (TdadTransaction *edit, const TdadNode *prerequisite,
                             const TdadNode *dependant, GError **error);
gboolean tdad_workflow_unlink (TdadTransaction *edit, const TdadNode *prerequisite,
                               const TdadNode *dependant, GError **error);

/* Removes a dependency on @spelling if that names no node, or several. Returns whether it did. */
gboolean tdad_workflow_drop_dangling (TdadTransaction *edit, const char *spelling,
                                      const TdadNode *dependant);
