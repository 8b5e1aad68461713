#pragma once
#include "slack/tdad-slack-host.h"
#include "slack/tdad-slack-socket.h"

/* Receives what members click and type. Pass each request to tdad_slack_inbox_take(), which ignores
 * members who are not allowed. Commands run in a thread, one at a time. A command's result or error
 * is shown in the tab, dialog or conversation that the request came from. Main thread only. */

#define TDAD_TYPE_SLACK_INBOX (tdad_slack_inbox_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlackInbox, tdad_slack_inbox, TDAD, SLACK_INBOX, GObject)

/* After @cancel, nothing more is sent to Slack. */
TdadSlackInbox *tdad_slack_inbox_new (TdadSlackApi *api, TdadSlackSetup *setup, const char *root,
                                      TdadSlackPublisher *publisher, const TdadSlackHost *host,
                                      gpointer host_data, GCancellable *cancel);

/* Takes @request and @ack. */
void tdad_slack_inbox_take (TdadSlackInbox *self, TdadSlackRequest *request, TdadSlackAck *ack);

/* The command that is running is finished, and the waiting ones are dropped. The host is not used
 * again. */
void tdad_slack_inbox_close (TdadSlackInbox *self);

gboolean tdad_slack_inbox_is_idle (TdadSlackInbox *self);
