#pragma once
#include "import/tdad-import-items.h"
#include "project/tdad-transaction.h"

/* Adding the nodes of an import to the graph. */

/* Stages the new ones of @ordered, in folders of a size that can be read, and sets their keys. */
gboolean tdad_import_stage (TdadTransaction *edit, const char *folder_key, GPtrArray *ordered,
                            GError **error);
