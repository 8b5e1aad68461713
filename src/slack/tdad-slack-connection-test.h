#pragma once
#include "slack/tdad-slack-setup.h"

/* The Test button of Preferences. Tries both tokens, and sends each allowed member a message.
 * Returns a sentence for the user, or NULL at the first call that fails. Blocks. */
char *tdad_slack_test_connection (TdadSlackSetup *setup, GError **error);
