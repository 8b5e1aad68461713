#pragma once
#include <glib.h>

/* Changes a project's files, and remembers enough to undo the changes. Write, move and delete
 * through a journal. If a later step fails, call tdad_journal_roll_back(). For Undo, keep the
 * journal and pass it to tdad_journal_revert(). Freeing a journal keeps its changes. All calls
 * block. */
typedef struct TdadJournal TdadJournal;

TdadJournal *tdad_journal_new (const char *root);
void tdad_journal_free (TdadJournal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadJournal, tdad_journal_free)

gboolean tdad_journal_is_empty (const TdadJournal *self);

/* A NULL @text deletes the file. */
gboolean tdad_journal_write (TdadJournal *self, const char *path, const char *text, GError **error);

/* Moves a file or a folder. Nothing may be at @to. */
gboolean tdad_journal_move (TdadJournal *self, const char *from, const char *to, GError **error);

/* Sets @kept_in as in TdadTrashed. The journal owns it. */
gboolean tdad_journal_trash (TdadJournal *self, const char *path, const char **kept_in,
                             GError **error);

/* Undoes what @earlier did, as further changes of this journal. Stops at a file that has been
 * changed since. */
gboolean tdad_journal_revert (TdadJournal *self, const TdadJournal *earlier, GError **error);

/* Undoes this journal's own changes as far as it can, and forgets them. */
void tdad_journal_roll_back (TdadJournal *self);
