#pragma once
#include "ui/model/tdad-documents.h"
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* Edits a feature's spec, or its test and its action. */
#define TDAD_TYPE_FILES_PAGE (tdad_files_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadFilesPage, tdad_files_page, TDAD, FILES_PAGE, AdwBin)

/* With TDAD_FILE_TEST, the user can switch to the action. */
GtkWidget *tdad_files_page_new (TdadSubject *subject, TdadDocuments *documents,
                                TdadFeatureFile role);

/* The document that it shows, or NULL. */
TdadDocument *tdad_files_page_get_document (TdadFilesPage *self);
