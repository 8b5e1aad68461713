#pragma once
#include "import/tdad-import-read.h"

/* Imports other tools' plans; see docs/import.md. Read the files into a TdadImportBatch first
 * (tdad-import-read.h), and then call tdad_import_in() in a transaction. The report says what
 * was added and what was left out. */

typedef struct {
  GPtrArray *added; /* keys, each after its prerequisites */
  guint n_known;    /* features that an earlier import brought */
  GPtrArray *notes; /* sentences on what was taken or left */
} TdadImportReport;

/* Adds the features that @batch has read to a folder; see docs/import.md. Commits. After a failure,
 * the transaction undoes all of it. A batch can be imported once. */
TdadImportReport *tdad_import_in (TdadTransaction *edit, TdadImportBatch *batch,
                                  const char *folder_key, GError **error);

/* `Imported 3 features; 2 were there already` */
char *tdad_import_report_dup_summary (const TdadImportReport *self);

void tdad_import_report_free (TdadImportReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadImportReport, tdad_import_report_free)
