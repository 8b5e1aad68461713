#pragma once
#include "import/tdad-import-read.h"

/* The issues of the project's repository on GitHub, through the user's `gh`. */

/* Returns them as JSON, for the next call. Blocks. @numbers, such as `12` or `#12`, choose issues.
 * Without any, it takes the open ones, and if @labels is not NULL only those that have all of
 * these, which are separated by commas. */
char *tdad_import_fetch_issues (const TdadProject *project, const char *const *numbers,
                                const char *labels, GCancellable *cancel, GError **error);

gboolean tdad_import_read_issues (TdadImportBatch *batch, const char *fetched, GError **error);
