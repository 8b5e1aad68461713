#pragma once
#include "git/tdad-index-file.h"

/* Reads and sets entries of git's index. Private to git/. All calls block.
 *
 * @top is the top of a checkout, and paths are relative to it. @index is the absolute path of an
 * index file of our own, or NULL for the checkout's. An entry is `MODE OBJECT`, or "" for a path
 * that is absent. */

#define TDAD_ENTRY_ABSENT ""
#define TDAD_ENTRY_IN_CONFLICT "conflict"

typedef struct {
  char *path;
  char *before; /* entries */
  char *after;
} TdadTreeChange;

/* The TdadTreeChange between two commits. @from is NULL for a branch without commits. */
GPtrArray *tdad_tree_list_changes (const char *top, const char *from, const char *to,
                                   GError **error);

/* Path → entry. Adds the paths that a sparse checkout leaves out to @skipped, unless that is NULL.
 */
GHashTable *tdad_index_read (const char *top, const char *index, GHashTable *skipped,
                             GError **error);

char *tdad_index_dup_entry (const TdadIndexFile *file, const TdadIndexEntry *entry);

/* Never NULL. */
const char *tdad_index_get_entry (GHashTable *entries, const char *path);

gboolean tdad_entry_is_submodule (const char *entry);

/* Sets all of @entries (path → entry), or none. */
gboolean tdad_index_set (const char *top, const char *index, GHashTable *entries, GError **error);

/* Runs git on @index, for its effect only. */
gboolean tdad_index_do (const char *top, const char *index, GBytes *input,
                        const char *const *arguments, GError **error);

/* Stores the entries of @index as a tree, and returns the name of that tree. */
char *tdad_index_write_tree (const char *top, const char *index, GError **error);

/* The paths in @index whose files are missing or differ from their entries, as a set. */
GHashTable *tdad_index_list_modified (const char *top, const char *index, GError **error);
