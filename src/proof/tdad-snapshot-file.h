#pragma once
#include "base/tdad-folders.h"
#include "proof/tdad-snapshot.h"

/* Stores a snapshot in a file in the user's checkout, @home, so that the next Auto-Pilot run can
 * judge a step that a kill interrupted. A job's record is read all the time, so it has only this
 * file's name. All calls block. */

#define TDAD_SNAPSHOTS_FOLDER TDAD_STATE_FOLDER "/snapshots"

/* Returns its name, which starts with @prefix. */
char *tdad_snapshot_file_write (const char *home, const char *prefix, const TdadSnapshot *snapshot,
                                GError **error);

/* NULL if it is missing or damaged. */
TdadSnapshot *tdad_snapshot_file_read (const char *home, const char *name);

/* Removes those that start with @prefix, were written before @time, and that no stored job names.
 */
void tdad_snapshot_files_prune (const char *home, const char *prefix, gint64 time);
