#pragma once
#include "git/tdad-git-place.h"

/* git's index as it was at one moment, read from its file. That takes a tenth of the time of
 * `git ls-files`, which stands in for layouts that this reader does not know, such as a split or a
 * sparse index. It never changes, so threads may share it. Paths are from the checkout's top. */

typedef enum {
  TDAD_INDEX_IN_CONFLICT = 1 << 0,
  TDAD_INDEX_ASSUMED_UNCHANGED = 1 << 1,
  TDAD_INDEX_SKIPPED = 1 << 2,  /* left out of a sparse checkout */
  TDAD_INDEX_INTENDED = 1 << 3, /* by `git add -N` */
} TdadIndexFlags;

#define TDAD_MODE_SUBMODULE 0160000

typedef struct {
  const char *path;
  const guint8 *object;
  guint32 mode;
  TdadIndexFlags flags;

  /* Of the file, when git last found that it held the object. */
  guint32 inode;
  guint32 size;
  gint64 changed;
  gint64 modified;
} TdadIndexEntry;

typedef struct {
  GArray *entries;      /* TdadIndexEntry, one for each path, sorted */
  char *tree;           /* what they would be committed as; NULL if the index does not say */
  TdadIndexFlags flags; /* of any entry */
  GChecksumType object_hash;
  gint64 written_at;
  GBytes *content;
  GStringChunk *strings;
} TdadIndexFile;

/* Blocks. @file is absolute, or NULL for the checkout's own. A missing one is empty. */
TdadIndexFile *tdad_index_file_load (TdadGitPlace *place, const char *file, GError **error);
void tdad_index_file_unref (TdadIndexFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadIndexFile, tdad_index_file_unref)

/* NULL if @content is damaged, or of a layout that this reader does not know. */
TdadIndexFile *tdad_index_file_parse (GBytes *content, GChecksumType object_hash);

static inline const TdadIndexEntry *
tdad_index_file_get (const TdadIndexFile *self, guint position)
{
  return &g_array_index (self->entries, TdadIndexEntry, position);
}

/* The position of the first entry whose path is not less than @path. */
guint tdad_index_file_seek (const TdadIndexFile *self, const char *path);

/* Sets the range of the entries whose paths start with @prefix. */
void tdad_index_file_seek_prefix (const TdadIndexFile *self, const char *prefix, guint *first,
                                  guint *end);

const TdadIndexEntry *tdad_index_file_find (const TdadIndexFile *self, const char *path);

/* Whether any path starts with @prefix. */
gboolean tdad_index_file_has_prefix (const TdadIndexFile *self, const char *prefix);

/* Whether a file with this stamp is certainly as it was when git entered it. */
gboolean tdad_index_file_vouches_for (const TdadIndexFile *self, const TdadIndexEntry *entry,
                                      const TdadStamp *stamp);

char *tdad_index_file_dup_object (const TdadIndexFile *self, const guint8 *object);

/* To find out whether @size bytes are the entry's object: begin, feed them in, and compare. */
GChecksum *tdad_index_file_begin_hash (const TdadIndexFile *self, gint64 size);
gboolean tdad_index_entry_has_hash (const TdadIndexEntry *self, GChecksum *hash);
