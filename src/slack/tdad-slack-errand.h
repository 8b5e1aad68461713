#pragma once
#include "slack/tdad-slack-request.h"
#include "slack/tdad-slack-socket.h"
#include "slack/tdad-slack.h"

/* Takes an allowed user's @request through its command, in turn with the others, and shows them the
 * outcome where they are looking. Takes @request and @ack. */
void tdad_slack_errand_start (TdadSlack *slack, TdadSlackRequest *request, TdadSlackAck *ack);
