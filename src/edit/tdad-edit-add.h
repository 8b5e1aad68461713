#pragma once
#include "project/tdad-transaction.h"

/* Adds features and folders within a transaction. Both `_in` calls commit, and return the new
 * key. On failure they return NULL and set @error, and the caller rolls the transaction back. */

typedef struct {
  const char *title;
  const char *folder;        /* its path, made if it is new; NULL or "" for the root */
  const char *description;   /* may be NULL */
  const char *test_file;     /* an existing test, relative to the root; may be NULL */
  const TdadPoint *position; /* NULL finds a free place */
  gboolean is_bug;
} TdadNewFeature;

char *tdad_edit_add_feature_in (TdadTransaction *edit, const TdadNewFeature *feature,
                                GError **error);
char *tdad_edit_add_folder_in (TdadTransaction *edit, const char *parent_key, const char *title,
                               const TdadPoint *position, GError **error);

/* @wanted, with a number if a node or a directory in that folder has the name. */
char *tdad_edit_dup_free_id (TdadTransaction *edit, const char *folder_key, const char *wanted,
                             gboolean is_feature);
