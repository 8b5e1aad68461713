#pragma once
#include "ui/diff/tdad-patch.h"
#include <gtksourceview/gtksource.h>

/* Syntax colours for the lines of a patch, from GtkSourceView. Only lines near those that are asked
 * for are read, so the cost does not grow with the patch. */
typedef struct TdadCodeColors TdadCodeColors;

TdadCodeColors *tdad_code_colors_new (void);
void tdad_code_colors_free (TdadCodeColors *self);

/* Call it when the patch changes, and when the window turns light or dark. */
void tdad_code_colors_forget (TdadCodeColors *self);

/* NULL for a very long line, and for a file of no known language. */
PangoAttrList *tdad_code_colors_get (TdadCodeColors *self, const TdadPatchFile *file, int line);

/* By the name of the file. NULL if GtkSourceView has no such language. */
GtkSourceLanguage *tdad_code_colors_guess_language (const char *path);
