#pragma once
#include <glib.h>

/* Keeps Slack's tokens from our children. Whoever has the tokens can run agents on this machine. So
 * each of our programs removes them from its environment before it starts any other program. */

typedef enum {
  TDAD_TOKEN_APP,
  TDAD_TOKEN_BOT,
} TdadTokenKind;

#define TDAD_N_TOKENS 2

const char *tdad_token_get_variable (TdadTokenKind kind);

/* Removes the tokens from the environment, and remembers them. Call it before any thread starts. */
void tdad_tokens_withdraw (void);

/* NULL if the variable was unset or empty. */
const char *tdad_token_get_withdrawn (TdadTokenKind kind);

/* Takes ownership of @environment, and returns it with the tokens added. */
GStrv tdad_tokens_restore (GStrv environment);
