#pragma once
#include "ui/model/tdad-document.h"

/* The TdadDocuments of one window, at most one for each file. A document with unsaved typing is
 * kept alive even when no view shows it.
 *
 * Signals:
 *
 *   changed ()    the state of one of them
 */
#define TDAD_TYPE_DOCUMENTS (tdad_documents_get_type ())
G_DECLARE_FINAL_TYPE (TdadDocuments, tdad_documents, TDAD, DOCUMENTS, GObject)

TdadDocuments *tdad_documents_new (const char *root);

/* A reference to the one document of @path. @read may be NULL. */
TdadDocument *tdad_documents_open (TdadDocuments *self, const char *path, TdadReadFunc read);

void tdad_documents_reload (TdadDocuments *self);

/* The TdadDocuments with unsaved typing. */
GPtrArray *tdad_documents_get_unsaved (TdadDocuments *self);

/* Their file names, for a sentence. */
char *tdad_documents_dup_unsaved_names (TdadDocuments *self);

/* Leaves out those in a conflict, unless @overwrite. */
void tdad_documents_save_all (TdadDocuments *self, gboolean overwrite);
gboolean tdad_documents_is_saving (TdadDocuments *self);
