#pragma once
#include "project/tdad-transaction.h"

#define TDAD_MAX_TITLE_CHARS 200

/* Edits to the graph. Each blocks, works on the files as they are at that moment, and changes
 * nothing if it fails. Nodes are named as targets; see tdad_node_dup_target(). */

typedef struct {
  const char *title;
  const char *folder;        /* its path, made if it is new; NULL or "" for the root */
  const char *description;   /* may be NULL */
  const char *test_file;     /* an existing test, relative to the root; may be NULL */
  const TdadPoint *position; /* NULL finds a free place */
} TdadNewFeature;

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

/* Edits within a transaction, so that several can be one, and be undone. Each commits. After a
 * failure, tdad_transaction_finish() takes back what was done. */

char *tdad_edit_add_feature_in (TdadTransaction *edit, const TdadNewFeature *feature,
                                GError **error);
char *tdad_edit_add_folder_in (TdadTransaction *edit, const char *parent_key, const char *title,
                               const TdadPoint *position, GError **error);
char *tdad_edit_remove_in (TdadTransaction *edit, const char *const *targets, GError **error);

gboolean tdad_edit_link_in (TdadTransaction *edit, const char *prerequisite, const char *dependant,
                            GError **error);
gboolean tdad_edit_unlink_in (TdadTransaction *edit, const char *prerequisite,
                              const char *dependant, GError **error);

/* Removes every link from anything within the one node to anything within the other. */
gboolean tdad_edit_disconnect_in (TdadTransaction *edit, const char *prerequisite,
                                  const char *dependant, GError **error);

/* The key and the files' names stay. */
gboolean tdad_edit_set_title_in (TdadTransaction *edit, const char *target, const char *title,
                                 GError **error);
gboolean tdad_edit_set_description_in (TdadTransaction *edit, const char *target,
                                       const char *description, GError **error);

/* No layers means the project's. */
gboolean tdad_edit_set_layers_in (TdadTransaction *edit, const char *target,
                                  const char *const *layers, GError **error);

/* @files are in the project, and may be absolute. */
gboolean tdad_edit_set_context_files_in (TdadTransaction *edit, const char *target,
                                         const char *const *files, GError **error);

/* @places maps targets to TdadPoints: the folder's children, and nodes that show in it as ghosts.
 */
gboolean tdad_edit_place_in (TdadTransaction *edit, const char *folder_key, GHashTable *places,
                             GError **error);
