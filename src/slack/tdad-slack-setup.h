#pragma once
#include "base/tdad-tokens.h"

#define TDAD_SLACK_MANIFEST "resources/slack/manifest.json"

/* The Slack app's tokens, and the members who may use the app. None of this ever comes from a
 * project's files. tdad_slack_setup_load() fails if a setting is missing or malformed. A set-up
 * never changes, so threads may share it. */
typedef struct {
  char *api_url;
  char *tokens[TDAD_N_TOKENS];
  GStrv users; /* member IDs; never empty */
  gboolean sends_screenshots;
} TdadSlackSetup;

/* Blocks. Takes each token from the environment, else from the keyring. @users is as typed. */
TdadSlackSetup *tdad_slack_setup_load (const char *users, gboolean sends_screenshots,
                                       GError **error);

TdadSlackSetup *tdad_slack_setup_ref (TdadSlackSetup *self);
void tdad_slack_setup_unref (TdadSlackSetup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlackSetup, tdad_slack_setup_unref)

/* The member IDs in a list with commas or spaces, each once. It may have none. */
GStrv tdad_slack_parse_users (const char *text, GError **error);

/* Fails unless @url is encrypted or stays on this machine. The error does not quote @url. */
gboolean tdad_slack_check_url (const char *url, GError **error);

/* These block, and may make the keyring ask for its password. */

/* NULL without an error if there is none. */
char *tdad_slack_token_look_up (TdadTokenKind kind, GError **error);

/* Blank text removes the token. */
gboolean tdad_slack_token_store (TdadTokenKind kind, const char *text, GError **error);
