#pragma once
#include "proof/tdad-seal.h"

/* The seal book is TDAD's own copy of each seal that was made or approved in the user's checkout,
 * @home, with copies of the sealed files.
 *
 * Anyone can edit a proof file. A proof file therefore counts only if the book has the same seal.
 * If the book has no seal of that feature yet, as in a fresh clone, the proof file is trusted. All
 * calls block. */

/* The seal that counts for a feature of @project, which may be in a worktree. NULL without an error
 * if there is none. */
TdadSeal *tdad_seal_book_find (const char *home, const TdadProject *project,
                               const TdadNode *feature, GError **error);

/* The latest seal that was entered under @key, or NULL. */
TdadSeal *tdad_seal_book_read (const char *home, const char *key);

/* Whether the feature's proof file in @project has been entered. */
gboolean tdad_seal_book_has_proof (const char *home, const TdadProject *project,
                                   const TdadNode *feature);

/* The feature's proof file as it is in @commit, or NULL. */
TdadSeal *tdad_seal_book_read_committed (const char *home, const TdadNode *feature,
                                         const char *commit);

/* Enters @seal, and keeps those files below @root that match it. */
gboolean tdad_seal_book_enter (const char *home, const char *root, const char *key,
                               const TdadSeal *seal, GError **error);

/* The sealed content of @path from the blob store, else from the commit of the proof. NULL if the
 * file was not sealed; an error if no copy can be found. */
GBytes *tdad_seal_book_read_file (const char *home, const TdadNode *feature, const TdadSeal *seal,
                                  const char *path, GError **error);

gboolean tdad_seal_book_forget (const char *home, const char *key, GError **error);
