#pragma once
#include <json-glib/json-glib.h>

/* What a project's files held at one moment: its source, and .tdad/ without the local files.
 * What git ignores outside .tdad/ is left out. */
typedef struct {
  GHashTable *hashes; /* path → hash of its content */
} TdadSnapshot;

/* Blocks. */
TdadSnapshot *tdad_snapshot_take (const char *root, GError **error);
void tdad_snapshot_free (TdadSnapshot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSnapshot, tdad_snapshot_free)

/* "" for a file that was not there. */
const char *tdad_snapshot_get_hash (const TdadSnapshot *self, const char *path);

/* The paths that were added, changed or removed, sorted. */
GPtrArray *tdad_snapshot_compare (const TdadSnapshot *before, const TdadSnapshot *after);

JsonObject *tdad_snapshot_to_json (const TdadSnapshot *self);
TdadSnapshot *tdad_snapshot_from_json (JsonObject *json);
