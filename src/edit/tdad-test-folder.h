#pragma once
#include "project/tdad-transaction.h"

/* Chooses a file among the project's own tests for each new feature, as the setting
 * `test.folder` asks. The file is named like the tests around it.
 *
 * A feature gets its path once, and its workflow file records that path, so later files and
 * settings cannot move it. The file itself is made by whoever writes the tests. All calls block. */

/* Where the project keeps the tests of its runner. NULL if it has none, if they are end-to-end
 * tests, if they are all in the packages of a monorepo, or if the runner chooses folders itself. */
char *tdad_test_folder_detect (const TdadProject *project);

/* Whether new tests go among the project's own: by `test.folder`, or because the runner, as those
 * of Go and Rust, finds none in .tdad/. */
gboolean tdad_test_folder_is_used (const TdadProject *project);

/* Gives a file to each feature of which no test has been begun, or only to the one with @key, and
 * deletes its skeleton. Does nothing unless the folder is used. Commits. */
gboolean tdad_test_folder_assign_in (TdadTransaction *edit, const char *key, GError **error);

/* The same for all features, as an edit of its own. */
gboolean tdad_test_folder_assign (const char *root, gboolean *has_changed, GError **error);
