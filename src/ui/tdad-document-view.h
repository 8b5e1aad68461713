#pragma once
#include "ui/model/tdad-document.h"
#include <adwaita.h>

/* Edits a document, with its path, Save, and the choice when its file has changed. */
#define TDAD_TYPE_DOCUMENT_VIEW (tdad_document_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadDocumentView, tdad_document_view, TDAD, DOCUMENT_VIEW, AdwBin)

/* @name is the text's, for a screen reader. */
void tdad_document_view_show (TdadDocumentView *self, TdadDocument *document, const char *name);
