#pragma once
#include <glib.h>

/* Files and folders that have been moved, and what that means for paths which named them. */
typedef struct TdadRelocation TdadRelocation;

TdadRelocation *tdad_relocation_new (void);
void tdad_relocation_free (TdadRelocation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRelocation, tdad_relocation_free)

/* In the order in which they were moved. A path that ends with a dot stands for every name that
 * starts so. */
void tdad_relocation_add (TdadRelocation *self, const char *from, const char *to);

/* Where what was at @path is now. */
char *tdad_relocation_map (const TdadRelocation *self, const char *path);

/* Rewrites the relative imports in @source, the text of a script that was at @path, so that they
 * still find their files. */
char *tdad_relocation_mend_imports (const TdadRelocation *self, const char *path,
                                    const char *source);
