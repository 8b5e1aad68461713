#pragma once
#include "git/tdad-index-file.h"
#include "proof/tdad-version-cache.h"

/* A version says in a short string exactly what a file contains. Its forms are:
 *
 *   ""                  there is no file
 *   HASH[-RAW][+x]      HASH is of the content with LF line endings; RAW, if it has others, of the
 *                       content as it is; +x marks a program
 *   link:TARGET         a symbolic link
 *   repository          the .git of another repository
 */

#define TDAD_VERSION_ABSENT ""
#define TDAD_VERSION_LINK "link:"
#define TDAD_VERSION_REPOSITORY "repository"
#define TDAD_HASH_LENGTH 64

/* Blocks, unless the file is unchanged since this process last read it. NULL for a folder. */
char *tdad_version_of_file (const char *file);

/* The same, for @path below @root. */
char *tdad_version_of_path (const char *root, const char *path);

/* What is known of a file without reading it. */
typedef struct {
  const char *root;
  const char *path;
  const TdadStamp *stamp;
  gint64 stamped_at;          /* a time before the stamp was taken */
  const TdadIndexFile *index; /* these two are NULL unless git tracks it */
  const TdadIndexEntry *entry;
  gboolean distrusts_index; /* its git object may differ from the file */
} TdadFileFacts;

/* The same, but it reads the file only if @cache does not know it. */
char *tdad_version_look_up (TdadVersionCache *cache, const TdadFileFacts *facts);

/* Of a plain file with this content. */
char *tdad_version_of_bytes (GBytes *content);

gboolean tdad_version_is_plain_file (const char *version);

/* The part that neither line endings nor permissions change. */
char *tdad_version_dup_content (const char *version);

/* The hash of the very bytes, for a plain file. */
char *tdad_version_dup_raw (const char *version);
