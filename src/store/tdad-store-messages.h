#pragma once
#include <glib.h>

/* Commit messages that the user has written for work that has yet to land. Each belongs to one
 * piece of @work: a job's id, or a refactor's commit. A feature keeps only its latest. */

gboolean tdad_store_write_message (const char *root, const char *key, const char *work,
                                   const char *message, GError **error);

/* NULL if there is none. */
char *tdad_store_read_message (const char *root, const char *work);
