#pragma once
#include <glib.h>

/* A project's own files, by their names and times alone, so that a large one costs little. All
 * calls block. */

/* The files that git does not ignore; without git, all that are not installed, built or hidden. */
GPtrArray *tdad_source_files_list (const char *root);

/* The present, by the clock that stamps files, which is a little behind the usual one. */
gint64 tdad_source_files_get_time (void);

/* The files that were written or deleted since @time, and not merely checked out by git. With
 * @may_be_committed, those in the last commit count too. */
GPtrArray *tdad_source_files_list_changed (const char *root, gint64 time,
                                           gboolean may_be_committed);

/* A digest that differs after any of the files has changed. */
char *tdad_source_files_dup_digest (const char *root);
