#pragma once
#include <json-glib/json-glib.h>

/* The versions of files that chats have seen: in each of the last prompts, and in the answers to
 * it. An answer is built on those, so it would overwrite any other. */
typedef struct TdadChatSeen TdadChatSeen;

typedef enum {
  TDAD_SIGHT_SEEN,
  TDAD_SIGHT_OUTDATED, /* only other versions were shown */
  TDAD_SIGHT_NEVER,
  TDAD_SIGHT_UNKNOWN, /* no prompt is on record, so the user showed the chat what it knows */
} TdadSight;

/* These block. A record that cannot be written is no reason to withhold a prompt, or to undo an
 * answer, and one that cannot be read counts as empty. */

/* Up to the prompt whose id is in @answer; without one, up to the last. */
TdadChatSeen *tdad_chat_seen_read_for_answer (const char *root, const char *answer);

/* With a further prompt, which has shown nothing yet. */
TdadChatSeen *tdad_chat_seen_read_for_prompt (const char *root);

/* @id names the further prompt, and is NULL for an answer. */
void tdad_chat_seen_write (TdadChatSeen *self, const char *id);

void tdad_chat_seen_add (TdadChatSeen *self, const char *path, const char *text);

/* So that the version that an answer replaces is judged as it is now, once an undo brings it back.
 */
void tdad_chat_seen_add_replaced (TdadChatSeen *self, const char *path, const char *text);

TdadSight tdad_chat_seen_judge (const TdadChatSeen *self, const char *path, const char *text);

void tdad_chat_seen_free (TdadChatSeen *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChatSeen, tdad_chat_seen_free)
