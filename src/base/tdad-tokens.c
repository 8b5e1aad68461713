#include "base/tdad-tokens.h"

#include <string.h>

static char *withdrawn[TDAD_N_TOKENS];

const char *
tdad_token_get_variable (TdadTokenKind kind)
{
  return kind == TDAD_TOKEN_APP ? "TDAD_SLACK_APP_TOKEN" : "TDAD_SLACK_BOT_TOKEN";
}

void
tdad_tokens_withdraw (void)
{
  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++) {
    char *value = getenv (tdad_token_get_variable (kind));

    if (value != NULL && *value != '\0') {
      withdrawn[kind] = g_strdup (value);
      /* Unsetting alone would leave it in /proc/PID/environ, for any child to read. */
      explicit_bzero (value, strlen (value));
      g_unsetenv (tdad_token_get_variable (kind));
    }
  }
}

const char *
tdad_token_get_withdrawn (TdadTokenKind kind)
{
  return withdrawn[kind];
}

GStrv
tdad_tokens_restore (GStrv environment)
{
  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++)
    if (withdrawn[kind] != NULL)
      environment
          = g_environ_setenv (environment, tdad_token_get_variable (kind), withdrawn[kind], TRUE);
  return environment;
}
