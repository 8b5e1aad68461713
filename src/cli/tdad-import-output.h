#pragma once
#include "import/tdad-import-read.h"

/* What `tdad import` and `tdad init` share. */

/* Imports @batch into the folder with this key, and prints the report. */
gboolean tdad_cli_import_batch (TdadImportBatch *batch, const char *folder_key, GError **error);

/* In a project without features, names the plans of other tools that it has. At a terminal, it
 * offers to import them. */
void tdad_cli_offer_plans (const char *root);
