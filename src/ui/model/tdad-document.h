#pragma once
#include "project/tdad-project.h"
#include <gtksourceview/gtksource.h>

/* Blocks. The text that counts as the content of @path. */
typedef char *(*TdadReadFunc) (const char *root, const char *path, GError **error);

/* One of the project's files, being edited. It follows the file until the user types, and never
 * writes over a version that the user has not been told of. Signals:
 *
 *   state-changed ()    whether it is loaded, modified or in conflict, or its problem
 */
#define TDAD_TYPE_DOCUMENT (tdad_document_get_type ())
G_DECLARE_FINAL_TYPE (TdadDocument, tdad_document, TDAD, DOCUMENT, GtkSourceBuffer)

/* Without @read, a missing file is an empty one. */
TdadDocument *tdad_document_new (const char *root, const char *path, TdadReadFunc read);

const char *tdad_document_get_path (TdadDocument *self);
char *tdad_document_dup_text (TdadDocument *self);
gboolean tdad_document_is_loaded (TdadDocument *self);
gboolean tdad_document_is_modified (TdadDocument *self);
gboolean tdad_document_is_saving (TdadDocument *self);

/* Whether the file has changed under unsaved typing. */
gboolean tdad_document_is_in_conflict (TdadDocument *self);

/* Why it could not be read or saved, or NULL. */
const char *tdad_document_get_problem (TdadDocument *self);

void tdad_document_reload (TdadDocument *self);

/* In a conflict, this replaces the other version. */
void tdad_document_save (TdadDocument *self);

/* Shows the file's text again. Undo brings the typing back. */
void tdad_document_discard (TdadDocument *self);

/* Blocks. Stores the unsaved text in .tdad/state/unsaved/, for when the program has to end at once.
 * The next document that is opened for this file starts with that text. */
void tdad_document_set_aside (TdadDocument *self);
