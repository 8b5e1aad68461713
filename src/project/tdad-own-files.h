#pragma once
#include "project/tdad-project.h"
#include "stack/tdad-runner-kind.h"

#define TDAD_IGNORE_FILE ".tdad/.gitignore"

/* The files that TDAD keeps in every project for itself. The calls are cheap when those
 * files are right already. */

/* Has git ignore what is local. Call it before writing anything below .tdad/. Lines that the user
 * added stay. */
gboolean tdad_own_files_ignore_local (const char *root, GError **error);

/* Writes the fixtures that tests import. A different file in their place is kept under state/. */
gboolean tdad_own_files_write_fixtures (const char *root, const TdadRunnerKind *runner,
                                        GError **error);

/* What a run needs: the ignore file, and the runner's fixtures if it has any. */
gboolean tdad_own_files_write (const TdadProject *project, GError **error);

/* Whether @path is one of the local files, such as a log. Git ignores those, and no result depends
 * on them. */
gboolean tdad_own_files_is_local (const char *path);
