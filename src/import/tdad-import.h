#pragma once
#include "project/tdad-transaction.h"

typedef struct {
  GPtrArray *added; /* keys, each after its prerequisites */
  guint n_known;    /* features that an earlier import brought */
  GPtrArray *notes; /* sentences on settings and statuses that were taken or left */
} TdadImportReport;

/* Adds the features in other tools' files to a folder; see docs/import.md. @paths name files, or
 * folders to search, anywhere. Commits. After a failure, the transaction takes all of it back. */
TdadImportReport *tdad_import_in (TdadTransaction *edit, const char *const *paths,
                                  const char *folder_key, GError **error);

/* `Imported 3 features; 2 were there already` */
char *tdad_import_report_dup_summary (const TdadImportReport *self);

void tdad_import_report_free (TdadImportReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadImportReport, tdad_import_report_free)
