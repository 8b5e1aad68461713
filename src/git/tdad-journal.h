#pragma once
#include <gio/gio.h>

/* Records a change to the user's checkout before it is made, so that a kill or a full disk cannot
 * leave it half made. Private to git/. All calls block.
 *
 * A journal is a folder in the checkout's git directory, and also holds the change's scratch files.
 * Open one, write down the intent, make the change, and close it whether or not that worked.
 * Closing makes the index and the files agree with HEAD again: it undoes a landing whose branch has
 * not moved, and brings the index up to a commit that was made. Anything that the user has saved or
 * staged since is left alone. A journal that was never closed is closed by the next run. */
typedef struct {
  char *top; /* of the checkout */
  char *git_folder;
  char *folder;
  struct TdadLock *lock; /* tells other processes that it is in use */
} TdadJournal;

/* What a landing does to one path. Entries are those of tdad-index.h, digests those of
 * tdad-file-swap.h. */
typedef struct {
  const char *path;
  const char *staged_entry; /* in the user's index beforehand */
  const char *new_entry;
  const char *new_digest; /* "" if no file is moved in */
} TdadJournalStep;

/* Closes the journals that killed runs have left in the checkout around @root. */
gboolean tdad_journal_recover (const char *root, GError **error);

/* Does that too. Fails while the checkout is in the middle of a merge or the like. */
TdadJournal *tdad_journal_open (const char *root, GError **error);

/* A scratch file's absolute path. */
char *tdad_journal_dup_file (const TdadJournal *self, const char *name);

/* The folder in which a landing's new files wait, by their paths. */
char *tdad_journal_dup_new_folder (const TdadJournal *self);

/* Where the landing must move the file that step @number replaces or removes. */
char *tdad_journal_dup_old_file (const TdadJournal *self, guint number);

/* @steps holds TdadJournalStep, and @from is the commit that HEAD is at. */
gboolean tdad_journal_announce_landing (TdadJournal *self, const char *from, GArray *steps,
                                        GError **error);

/* Makes closing keep the files that were moved, although no branch has. */
gboolean tdad_journal_keep_files (TdadJournal *self, GError **error);

/* @from is NULL before the first commit. Makes @index a copy of the user's index. */
gboolean tdad_journal_announce_commit (TdadJournal *self, const char *from, const char *index,
                                       GError **error);

/* Frees it. If this fails, the folder stays for the next run. */
gboolean tdad_journal_close (TdadJournal *self, GError **error);
