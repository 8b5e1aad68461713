#pragma once
#include "workspace/tdad-workspace.h"

/* Handles protected files, such as another feature's tests, that changed in the user's checkout
 * while an agent worked. Such a file is called contested, because only the user knows who
 * changed it.
 *
 * The file stays as it is, and no commit includes it. The job waits until the user accepts the
 * change or has the file restored. The workspace's record lists these files in a change set of
 * their own. All calls block. */

/* Forgets the files that have been changed back. Returns the question about the rest, or NULL. */
char *tdad_contested_dup_question (TdadWorkspace *workspace);

/* Makes the changes a part of the job, and renews the seals that they break. A changed spec keeps
 * its seal broken, which calls for new tests. */
gboolean tdad_contested_accept (TdadWorkspace *workspace, GError **error);

/* Puts back what the files held before. A remark says where the changed versions are. */
gboolean tdad_contested_restore (TdadWorkspace *workspace, GError **error);
