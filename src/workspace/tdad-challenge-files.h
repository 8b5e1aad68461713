#pragma once
#include "workspace/tdad-workspace.h"

/* Moves a challenger's new tests into and out of the workspace. They are shelved in the record's
 * `challenge` as soon as the step ends. They return only while they are being run, and for good
 * once they are accepted. So whenever a job stops, its files are the sealed tests and the fix.
 * All calls block. */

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
