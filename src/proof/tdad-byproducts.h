#pragma once
#include "project/tdad-project.h"
#include "proof/tdad-snapshot.h"

/* Byproducts are the untracked data files that test runs write, such as the app's database. They
 * make no green stale, and TDAD never commits them. Call tdad_byproducts_note() after each run,
 * which marks them. A file that the user saves during a run looks the same at first, so each mark
 * is checked against what happens later:
 *
 * - A file that only one run has written loses its mark when anything else changes it.
 * - Any file loses its mark when the same features pass again without writing it.
 *
 * @home is the checkout whose records are used. All calls block. */

/* The set of paths that are marked as byproducts. */
GHashTable *tdad_byproducts_read (const char *home, GError **error);

typedef struct {
  const TdadProject *project; /* the copy in which it ran */
  gint64 began_at;            /* in microseconds since 1970 */
  const TdadSnapshot *before;
  const TdadSnapshot *after;
  const char *const *features; /* the keys of those that ran */
  const char *const *passed;   /* and of those that passed */
} TdadRunEffects;

/* Marks what the run wrote, and drops the marks that it disproves. */
gboolean tdad_byproducts_note (const char *home, const TdadRunEffects *run, GError **error);
