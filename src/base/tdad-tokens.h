#pragma once
#include <glib.h>

/* Slack's tokens, where the environment gives them. Whoever has them can drive this machine, so
 * every program of ours takes them out of its environment before it can start anything. */

typedef enum {
  TDAD_TOKEN_APP,
  TDAD_TOKEN_BOT,
} TdadTokenKind;

#define TDAD_N_TOKENS 2

const char *tdad_token_get_variable (TdadTokenKind kind);

/* Call it before any thread starts. */
void tdad_tokens_withdraw (void);

/* NULL if the variable was unset or empty. */
const char *tdad_token_get_withdrawn (TdadTokenKind kind);

/* Takes @environment, and returns it with the tokens. */
GStrv tdad_tokens_restore (GStrv environment);
