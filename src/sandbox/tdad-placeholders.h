#pragma once
#include <glib.h>

/* A read-only mount protects neither a setting that is missing, which could be created, nor one
 * that is a symbolic link, which could be replaced. This makes up for both, for one sandbox. Calls
 * block.
 */
typedef struct TdadPlaceholders TdadPlaceholders;

/* @cache is our folder in the user's cache. */
TdadPlaceholders *tdad_placeholders_new (const char *cache);

/* Makes an empty file or folder to mount on. Returns FALSE if it cannot, as when there is one. */
gboolean tdad_placeholders_make (TdadPlaceholders *self, const char *path, gboolean is_folder);

/* Does nothing unless @path is a symbolic link. */
void tdad_placeholders_watch_link (TdadPlaceholders *self, const char *path);

/* Call it when the sandbox has ended. A link is put back, and what has replaced it is kept beside
 * it as NAME.undone-N. The user's last sandbox to end removes all placeholders that are still
 * empty, also those of runs that were killed. */
void tdad_placeholders_free (TdadPlaceholders *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPlaceholders, tdad_placeholders_free)
