#pragma once
#include "edit/tdad-edit.h"
#include "project/tdad-relocation.h"

/* What the tdad-edit-*.c files share. */

const TdadGraph *tdad_edit_get_graph (TdadTransaction *edit);

/* These refuse the root, which only tdad_edit_find_folder() finds. */
const TdadNode *tdad_edit_find (TdadTransaction *edit, const char *target, GError **error);
GPtrArray *tdad_edit_find_all (TdadTransaction *edit, const char *const *targets, GError **error);
const TdadNode *tdad_edit_find_folder (TdadTransaction *edit, const char *key, GError **error);

gboolean tdad_edit_check_title (const char *title, TdadNodeKind kind, GError **error);

/* @wanted, with a number if a node or a directory in that folder has the name. */
char *tdad_edit_dup_free_id (TdadTransaction *edit, const char *folder_key, const char *wanted,
                             gboolean is_feature);

/* Whether anything outside @node has files in @dir. */
gboolean tdad_edit_is_shared (const TdadGraph *graph, const TdadNode *node, const char *dir);

/* Without a fileName the files are found by title or id, and so would be lost when those change. */
void tdad_edit_pin_file_name (const TdadProject *project, const TdadNode *node, JsonObject *json);

/* Commits, then brings the skeletons of the @changed nodes up to date. */
gboolean tdad_edit_commit (TdadTransaction *edit, GPtrArray *changed, GError **error);

/* Moves the files of @node, of @before, to @dir, where they take @name; and mends the imports of
 * the project's tests. */
TdadRelocation *tdad_edit_move_files (TdadTransaction *edit, const TdadProject *before,
                                      const TdadNode *node, const char *dir, const char *name,
                                      GError **error);
