#pragma once
#include "proof/tdad-version.h"

/* The blob store keeps copies of files, so that a change to a file can be undone. Keep or fetch a
 * version (see tdad-version.h) before it may be overwritten, and restore it later.
 *
 * The copies are in the state folder of the user's checkout, @home. The files themselves are below
 * @root, which is that checkout or a worktree. A copy is "spare" unless it is pinned, and
 * tdad_prune() removes spare copies that no record names.
 *
 * All calls block. A call that needs a copy fails with an error that names the file if there is
 * none. */

/* Keeps the file as it is now, which must be @version. */
gboolean tdad_blob_store_keep (const char *home, const char *root, const char *path,
                               const char *version, GError **error);

/* Makes sure that the blob store has @version, taking it from @commit (which may be NULL) if need
 * be. */
gboolean tdad_blob_store_fetch (const char *home, const char *root, const char *commit,
                                const char *path, const char *version, GError **error);

/* Pins a kept version that may exist nowhere else, so that it is never removed. */
gboolean tdad_blob_store_pin (const char *home, const char *version, GError **error);

/* The hashes of the spare copies that nobody has kept or fetched since @time, in microseconds. */
GPtrArray *tdad_blob_store_list_spare (const char *home, gint64 time);

/* Removes a listed copy, unless it has been used since @time. */
void tdad_blob_store_remove_spare (const char *home, const char *hash, gint64 time);

/* NULL if the blob store has no such file. */
GBytes *tdad_blob_store_read (const char *home, const char *version);

/* Makes @path that version, or removes it. What is there now is lost; keep or set it aside first.
 */
gboolean tdad_blob_store_restore (const char *home, const char *project_root, const char *path,
                                  const char *version, GError **error);

/* Moves @path out of the way, to the same path below @folder of @home, where a person finds it. */
gboolean tdad_blob_store_set_aside (const char *home, const char *folder, const char *project_root,
                                    const char *path, GError **error);

/* Puts a copy of a kept @version of @path below @folder of @home, where a person finds it. */
gboolean tdad_blob_store_export (const char *home, const char *folder, const char *path,
                                 const char *version, GError **error);

/* The path of a new @folder for the two calls above, named after the present time. */
char *tdad_blob_store_dup_aside_folder (void);
