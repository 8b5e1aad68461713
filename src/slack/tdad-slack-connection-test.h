#pragma once
#include "slack/tdad-slack-setup.h"

/* Blocks. Tries both tokens, and sends each allowed user a message. Returns a sentence on what it
 * found. */
char *tdad_slack_test_connection (TdadSlackSetup *setup, GError **error);
