#pragma once
#include <glib.h>

/* The versions of files that have been read before, so that they need not be read again. A key says
 * what a file holds without naming it: a git object, or a stamp. So an entry is never outdated, and
 * all checkouts of a repository share one cache. Threads share it too.
 *
 * Once reading has cost more than writing the cache would, it is written to the user's cache folder
 * for later processes. A small project never gets that far. The file may be deleted at any time. */
typedef struct TdadVersionCache TdadVersionCache;

typedef struct {
  guint64 words[4];
} TdadVersionKey;

/* The cache of the repository or the project in @folder. With NULL, one that is never written. It
 * lasts as long as the process. */
TdadVersionCache *tdad_version_cache_get (const char *folder);

/* NULL if it is not there. The string is never freed. */
const char *tdad_version_cache_find (TdadVersionCache *self, const TdadVersionKey *key);

/* @size is that of the file which was read. */
void tdad_version_cache_add (TdadVersionCache *self, const TdadVersionKey *key, const char *version,
                             gint64 size);

/* Writes it, if that is worth while. A failure only costs time later. */
void tdad_version_cache_save (TdadVersionCache *self);
