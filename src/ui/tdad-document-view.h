#pragma once
#include "ui/model/tdad-document.h"
#include <adwaita.h>

/* An editor for a TdadDocument. It shows the file's path and a Save button. If the file changes
 * on disk during an edit, it asks which version to keep. */
#define TDAD_TYPE_DOCUMENT_VIEW (tdad_document_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadDocumentView, tdad_document_view, TDAD, DOCUMENT_VIEW, AdwBin)

/* @name is the text's, for a screen reader. */
void tdad_document_view_show (TdadDocumentView *self, TdadDocument *document, const char *name);
