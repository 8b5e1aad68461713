#pragma once
#include <json-glib/json-glib.h>

/* Records which version of each file the last chat prompts showed, and which versions the
 * answers to them wrote. A chat builds its answer on those versions, so the answer would
 * overwrite any other.
 *
 * Read the record for a prompt or for an answer, add or judge files, and then write the record. */
typedef struct TdadChatSeen TdadChatSeen;

typedef enum {
  TDAD_SIGHT_SEEN,
  TDAD_SIGHT_OUTDATED, /* only other versions were shown */
  TDAD_SIGHT_NEVER,
  TDAD_SIGHT_UNKNOWN, /* the answer's prompt is not on record */
} TdadSight;

/* These block. A record that cannot be written is no reason to withhold a prompt, or to undo an
 * answer, and one that cannot be read counts as empty. */

/* The prompts up to the one that @answer names, or all of them if it names none. If it names an
 * unknown prompt, none. */
TdadChatSeen *tdad_chat_seen_read_for_answer (const char *root, const char *answer);

/* Also begins the entry of a new prompt. */
TdadChatSeen *tdad_chat_seen_read_for_prompt (const char *root);

/* @id names the new prompt, and is NULL for an answer. */
void tdad_chat_seen_write (TdadChatSeen *self, const char *id);

void tdad_chat_seen_add (TdadChatSeen *self, const char *path, const char *text);

/* So that the version that an answer replaces is judged as it is now, once an undo brings it back.
 */
void tdad_chat_seen_add_replaced (TdadChatSeen *self, const char *path, const char *text);

TdadSight tdad_chat_seen_judge (const TdadChatSeen *self, const char *path, const char *text);

void tdad_chat_seen_free (TdadChatSeen *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChatSeen, tdad_chat_seen_free)
