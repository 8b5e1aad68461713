#pragma once
#include "project/tdad-transaction.h"

/* Laying out imported nodes on the canvas, in columns that follow their links. */

/* Stages places for the set @added of TdadNodes, below the others. */
gboolean tdad_import_arrange (TdadTransaction *edit, GHashTable *added, GError **error);
