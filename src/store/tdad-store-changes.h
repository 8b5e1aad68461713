#pragma once
#include <glib.h>

/* The store's requests for changes, and the description that each feature was built from. Read both
 * from a TdadRecord. All calls block. */

/* Adds @text to the feature's request. @description then counts as the one it is built from. */
gboolean tdad_store_add_change (const char *root, const char *key, const char *text,
                                const char *description, GError **error);

/* Drops @text, which was read from the feature's record. What has been added since stays. */
gboolean tdad_store_drop_change (const char *root, const char *key, const char *text,
                                 GError **error);

gboolean tdad_store_write_built_from (const char *root, const char *key, const char *description,
                                      GError **error);

/* The same for those of the green @features (TdadNode) that have none yet. */
gboolean tdad_store_note_built (const char *root, GPtrArray *features, GError **error);
