#pragma once
#include <glib.h>

/* What a chat's answer does to one file. It is shown before it is made, and kept for undo. */

typedef struct {
  char *path;
  char *before; /* NULL for a new file */
  char *after;
  char *diff;
  guint n_added; /* lines */
  guint n_removed;
  const char *warning;    /* a sentence to show beside it; may be NULL */
  gboolean needs_consent; /* it is written only if the user explicitly agrees */
} TdadChatChange;

/* Blocks. Sets the diff and the counts of lines. */
gboolean tdad_chat_change_make_diff (TdadChatChange *self, GError **error);

void tdad_chat_change_free (TdadChatChange *self);
