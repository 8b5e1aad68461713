#pragma once
#include <glib.h>

/* Closes two gaps of read-only mounts. A missing settings file has nothing to mount on, so an
 * agent could create it. A symbolic link cannot be mounted on, so an agent could replace it.
 *
 * Make one TdadPlaceholders for each agent's sandbox. It creates empty files to mount on, and
 * remembers links. Free it after the sandbox has ended. All calls block. */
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
