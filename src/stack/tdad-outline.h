#pragma once

#include <glib.h>

/* A rough syntax tree of source code: its statements and their brackets, without comments, white
 * space, or the choice of quotes. It knows no grammar, so one reader serves JavaScript, Python, Go
 * and their kin, and it reads any text. */

typedef struct {
  char *token;           /* a string starts with `"`; for a group its bracket, or `:` if indented */
  GPtrArray *statements; /* of a group: arrays of TdadOutline, split at commas too. Else NULL. */
} TdadOutline;

/* The whole file as a group. @path gives the language. NULL if it is nested too deeply. */
TdadOutline *tdad_outline_parse (const char *path, const char *text);
void tdad_outline_free (TdadOutline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadOutline, tdad_outline_free)

/* A statement's own tokens with a space between them: `it . each ( (` */
char *tdad_outline_dup_shape (GPtrArray *statement);

/* Adds the tokens of a statement, and of all that it holds, to a set that borrows them. */
void tdad_outline_collect_tokens (GPtrArray *statement, GHashTable *tokens);
