#pragma once
#include <glib.h>

/* A source file without its comments, which knows the lines that a change has added. */
typedef struct TdadNewCode TdadNewCode;

/* The lines that the changed files had before. A line that only moves, also to another file or to
 * another depth, is not new. */
typedef GHashTable TdadOldLines;

TdadOldLines *tdad_old_lines_new (void);
void tdad_old_lines_add (TdadOldLines *self, const char *path, const char *text);

/* Takes the lines that @text still has out of @old. */
TdadNewCode *tdad_new_code_new (const char *path, const char *text, TdadOldLines *old);
void tdad_new_code_free (TdadNewCode *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadNewCode, tdad_new_code_free)

/* Finds the first match of @pattern that touches a new line or, if @match is set, the next one.
 * Returns the number of the line where it starts, or 0 if there is none. The caller frees @match.
 */
guint tdad_new_code_search (const TdadNewCode *self, const GRegex *pattern, GMatchInfo **match);
