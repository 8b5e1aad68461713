#pragma once
#include <glib.h>

/* The error domain for mistakes in a chat's answer that the chat itself can fix. For such an
 * error, the window offers a reply that the user can send to the chat. */
#define TDAD_CHAT_FAULT (tdad_chat_fault_quark ())

GQuark tdad_chat_fault_quark (void);

/* Sets @error and returns FALSE. */
gboolean tdad_chat_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* What to tell the chat about @error; NULL if another answer would fare no better. */
char *tdad_chat_fault_dup_reply (const GError *error);
