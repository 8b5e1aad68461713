#pragma once
#include "workspace/tdad-workspace.h"

/* What a challenger adds to the tests is shelved as soon as its step ends, in the record's
 * `challenge`. It is in the workspace only while it is tried, and for good once it is accepted. So
 * whenever a job stops, its files are the sealed ones, with the fix. All calls block. */

/* Brings the additions in. Store the record as `is_trying_challenge` first. Returns how many files
 * it brought in, which is 0 if the tests have changed since; or -1. */
int tdad_challenge_files_bring_in (TdadWorkspace *workspace, GError **error);

/* Takes the job's changes to the app away, and brings them back. */
gboolean tdad_challenge_files_hide_fix (TdadWorkspace *workspace, GError **error);
gboolean tdad_challenge_files_show_fix (TdadWorkspace *workspace, GError **error);

/* Makes the additions a part of the job's change set. */
void tdad_challenge_files_accept (TdadWorkspace *workspace);

/* Shelves the additions, whether or not they were accepted, and leaves a copy for the user. */
gboolean tdad_challenge_files_put_back (TdadWorkspace *workspace, GError **error);

/* In the user's checkout, after a run was killed while it tried them. */
gboolean tdad_challenge_files_recover (TdadWorkspace *workspace, GError **error);

/* The lines that were added, or NULL. */
char *tdad_challenge_files_dup_additions (const TdadWorkspace *workspace);
