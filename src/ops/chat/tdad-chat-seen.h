#pragma once
#include <json-glib/json-glib.h>

/* The versions of each file that a chat has seen: in the last prompt, and in its answers since.
 * An answer is built on those, so it would overwrite any other. */

gboolean tdad_chat_seen_has_record (const char *root);

/* Empty if there is no record, or none that can be read. */
JsonObject *tdad_chat_seen_read (const char *root);

/* A record that cannot be written is no reason to withhold a prompt, or to undo an answer. */
void tdad_chat_seen_write (const char *root, JsonObject *seen);

void tdad_chat_seen_add (JsonObject *seen, const char *path, const char *text);

/* Fails if the chat has seen @path, but never as @text. A NULL @text has nothing to lose. */
gboolean tdad_chat_seen_check (JsonObject *seen, const char *path, const char *text,
                               GError **error);
