#pragma once
#include "git/tdad-index-file.h"

/* Tells which tracked folders of a large checkout have changed, so that the files of the others
 * need not be stamped again. The kernel queues an event before a write returns, so the answer is
 * never late. It does miss a write through a hard link from elsewhere; what an agent or a test did
 * is therefore never judged by it. Folders are from the top, and end with a slash. */
typedef struct TdadFolderWatch TdadFolderWatch;

/* For a process that looks at the same checkouts again and again. Until then nothing is watched. */
void tdad_folder_watch_enable (void);

/* These need the place's lock, and take NULL for no watch. */

/* The place's own, with all events so far taken in. NULL if @index is too small to be worth one. */
TdadFolderWatch *tdad_folder_watch_poll (TdadGitPlace *place, const TdadIndexFile *index);

/* Does nothing where the file system is not local, or too many folders are watched already. */
void tdad_folder_watch_add (TdadFolderWatch *self, const char *folder);

/* A number that changes whenever a file or a name in @folder does; 0 if it is not watched. */
guint64 tdad_folder_watch_get_epoch (const TdadFolderWatch *self, const char *folder);
