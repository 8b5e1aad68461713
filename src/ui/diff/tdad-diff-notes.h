#pragma once
#include "ui/diff/tdad-diff-comment.h"
#include "ui/diff/tdad-diff-rows.h"

/* What is said about the lines of a diff: flags, comments, and the comment that is being written.
 */
typedef struct TdadDiffNotes TdadDiffNotes;

TdadDiffNotes *tdad_diff_notes_new (void);
void tdad_diff_notes_free (TdadDiffNotes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadDiffNotes, tdad_diff_notes_free)

/* These two copy, take NULL for none, and return whether anything has changed. Other comments end
 * the draft. */
gboolean tdad_diff_notes_set_flags (TdadDiffNotes *self, const char *const *flags);
gboolean tdad_diff_notes_set_comments (TdadDiffNotes *self, GPtrArray *comments);

/* TdadLineComment, by path and line. A new draft is not yet among them. */
GPtrArray *tdad_diff_notes_get_comments (TdadDiffNotes *self);

/* Makes @comment the draft, of which there is none. Takes it, unless it is one of the comments. */
void tdad_diff_notes_begin (TdadDiffNotes *self, TdadLineComment *comment);
TdadLineComment *tdad_diff_notes_get_draft (TdadDiffNotes *self);

/* Ends the draft: NULL @text cancels, and blank text deletes. Returns whether the comments have
 * changed. */
gboolean tdad_diff_notes_end (TdadDiffNotes *self, const char *text);

/* A TdadDiffNote for each comment, each mark of @patch, and each flag that names one of its files.
 * They borrow from both. */
GArray *tdad_diff_notes_place (TdadDiffNotes *self, const TdadPatch *patch);

typedef struct {
  guint n_marks;
  guint n_comments;
} TdadNoteCount;

/* For each file of @patch. */
TdadNoteCount *tdad_diff_notes_count (TdadDiffNotes *self, const TdadPatch *patch);
