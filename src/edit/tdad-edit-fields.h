#pragma once
#include "project/tdad-transaction.h"

/* Changes the title, description and other fields of a feature or folder, within a transaction.
 * The calls that end in `_in` commit. They return FALSE and set @error if the target is unknown,
 * the value is not allowed, or a file cannot be written. */

#define TDAD_MAX_TITLE_CHARS 200

gboolean tdad_edit_check_title (const char *title, TdadNodeKind kind, GError **error);

/* The key and the files' names stay. */
gboolean tdad_edit_set_title_in (TdadTransaction *edit, const char *target, const char *title,
                                 GError **error);
gboolean tdad_edit_set_description_in (TdadTransaction *edit, const char *target,
                                       const char *description, GError **error);

/* With no layers, the feature uses the project's `test.layers`. */
gboolean tdad_edit_set_layers_in (TdadTransaction *edit, const char *target,
                                  const char *const *layers, GError **error);

/* @files are in the project, and may be absolute. */
gboolean tdad_edit_set_context_files_in (TdadTransaction *edit, const char *target,
                                         const char *const *files, GError **error);

/* @places maps targets to TdadPoints: the folder's children, and nodes that show in it as ghosts.
 */
gboolean tdad_edit_place_in (TdadTransaction *edit, const char *folder_key, GHashTable *places,
                             GError **error);

/* Without a fileName the files are found by title or id, and so would be lost when those change. */
void tdad_edit_pin_file_name (const TdadProject *project, const TdadNode *node, JsonObject *json);
