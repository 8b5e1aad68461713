#pragma once
#include "project/tdad-project.h"
#include <gio/gio.h>

/* A throwaway copy of a checkout or a worktree, with its uncommitted files and its packages. It is
 * the only place where a mutant is ever written. git knows nothing of it, and nothing in it leads
 * back to the original. All calls block. */
typedef struct TdadScratch TdadScratch;

/* Of the repository that @project is in. @home is the project in the user's checkout. */
TdadScratch *tdad_scratch_new (const char *home, const TdadProject *project, GCancellable *cancel,
                               GError **error);

/* Removes it. */
void tdad_scratch_free (TdadScratch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadScratch, tdad_scratch_free)

/* Removes those that a killed TDAD has left, of any project. Making a new one does so too. */
void tdad_scratch_remove_leftovers (void);

const char *tdad_scratch_get_top (const TdadScratch *self);

/* Of the project in it. */
const char *tdad_scratch_get_root (const TdadScratch *self);

/* @path is relative to the root, and may start with `../`. */
gboolean tdad_scratch_write (TdadScratch *self, const char *path, GBytes *content, GError **error);

/* Undoes what has been written since the copy was made, apart from caches and build output. */
void tdad_scratch_tidy (TdadScratch *self);
