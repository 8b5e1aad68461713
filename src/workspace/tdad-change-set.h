#pragma once
#include <json-glib/json-glib.h>

/* The files that a job's agents have changed: {path: {before, after, mixed, shelved}}. The blob
 * store has both versions of each. `mixed` marks one that held someone else's uncommitted edits
 * already.
 */

typedef gboolean (*TdadPathFilter) (const char *path);

void tdad_change_set_enter (JsonObject *files, const char *path, const char *before,
                            const char *after, gboolean is_mixed);

/* NULL if the job has not changed that file. */
const char *tdad_change_set_get_before (JsonObject *files, const char *path);

/* For a file that has changed beneath the job's own change, by a merge. */
void tdad_change_set_rebase (JsonObject *files, const char *path, const char *before,
                             const char *after);

/* Whether the file below @root holds just what the job's agents made of it. */
gboolean tdad_change_set_is_own (JsonObject *files, const char *root, const char *path);

/* The paths that @filter wants, or all with NULL. Sorted. */
GPtrArray *tdad_change_set_list (JsonObject *files, TdadPathFilter filter);

/* Blocks. Puts back what the files that @filter wants held before, but remembers the job's
 * versions. A file that someone has edited since stays. */
gboolean tdad_change_set_shelve (JsonObject *files, TdadPathFilter filter, const char *home,
                                 const char *root, GError **error);

/* Blocks. Brings the job's versions back. Where a file has changed meanwhile, the job's change to
 * it is dropped; the blob store still has it. Returns how many files it brought back, or -1. */
int tdad_change_set_unshelve (JsonObject *files, TdadPathFilter filter, const char *home,
                              const char *root, GError **error);

/* The app's own code: not tests, and not the manifests, which those need too. */
gboolean tdad_path_is_app (const char *path);

/* The app and its manifests. */
gboolean tdad_path_is_outside_tests (const char *path);
