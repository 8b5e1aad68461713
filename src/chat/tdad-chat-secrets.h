#pragma once
#include "base/tdad-mask.h"

/* A chat sees a file with its secrets masked, and hands the masks back. */

/* Files that are nothing but secrets, which a chat is never shown. */
gboolean tdad_chat_is_secret_file (const char *path);

/* @text with each masked line as it is in @before, which may be NULL. Fails at a masked line that
 * is not in @before, since the secret would be lost. */
char *tdad_chat_unmask (const TdadMask *mask, const char *path, const char *text,
                        const char *before, GError **error);
