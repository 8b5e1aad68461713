#pragma once
#include <glib.h>

/* The errors that are the answer's own, so that the chat can mend them. */
#define TDAD_CHAT_FAULT (tdad_chat_fault_quark ())

GQuark tdad_chat_fault_quark (void);

/* Sets @error and returns FALSE. */
gboolean tdad_chat_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* What to tell the chat about @error; NULL if another answer would fare no better. */
char *tdad_chat_fault_dup_reply (const GError *error);
