#pragma once
#include <json-glib/json-glib.h>

/* Records which files a job's agents have changed, with the version before and after. The blob
 * store has the content of both versions.
 *
 * To shelve a file is to restore its earlier version for a while, as when new tests must be seen
 * to fail without the fix. Unshelving brings the job's version back. Neither overwrites a file
 * that someone has edited since. */

/* One file of a change set. */

typedef struct {
  char *before; /* versions; see proof/tdad-version.h */
  char *after;
  gboolean is_mixed;   /* it already had someone else's uncommitted edits */
  gboolean is_shelved; /* the file is as it was before, for now */
} TdadChangedFile;

typedef struct TdadChangeSet TdadChangeSet;
typedef gboolean (*TdadPathFilter) (const char *path);

/* Empty if @json is NULL. */
TdadChangeSet *tdad_change_set_from_json (JsonObject *json);
JsonObject *tdad_change_set_to_json (const TdadChangeSet *self);
void tdad_change_set_free (TdadChangeSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChangeSet, tdad_change_set_free)

gboolean tdad_change_set_is_empty (const TdadChangeSet *self);

/* NULL if the job has not changed that file. */
const TdadChangedFile *tdad_change_set_get (const TdadChangeSet *self, const char *path);

/* The paths that @filter wants, or all with NULL. Sorted. */
GPtrArray *tdad_change_set_list (const TdadChangeSet *self, TdadPathFilter filter);
gboolean tdad_change_set_has_any (const TdadChangeSet *self, TdadPathFilter filter);

void tdad_change_set_enter (TdadChangeSet *self, const char *path, const char *before,
                            const char *after, gboolean is_mixed);
void tdad_change_set_remove (TdadChangeSet *self, const char *path);

/* For a file that has changed beneath the job's own change, by a merge. */
void tdad_change_set_rebase (TdadChangeSet *self, const char *path, const char *before,
                             const char *after);

/* Blocks. Whether the file below @root holds just what the job's agents made of it. */
gboolean tdad_change_set_is_own (const TdadChangeSet *self, const char *root, const char *path);

/* Blocks. Puts back what the files that @filter wants held before, but remembers the job's
 * versions. A file that someone has edited since stays. */
gboolean tdad_change_set_shelve (TdadChangeSet *self, TdadPathFilter filter, const char *home,
                                 const char *root, GError **error);

/* Blocks. Brings the job's versions back. Where a file has changed meanwhile, the job's change to
 * it is dropped; the blob store still has it. Returns how many files it brought back, or -1. */
int tdad_change_set_unshelve (TdadChangeSet *self, TdadPathFilter filter, const char *home,
                              const char *root, GError **error);

/* The app's own code: not tests, and not the manifests, which those need too. */
gboolean tdad_path_is_app (const char *path);

/* The app and its manifests. */
gboolean tdad_path_is_outside_tests (const char *path);
