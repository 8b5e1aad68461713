#pragma once
#include "slack/tdad-slack-api.h"

/* Slack sends each event in an envelope, which must be acknowledged within three seconds. */
typedef struct TdadSlackAck TdadSlackAck;

/* Frees @self, and takes @payload, which may be NULL. Returns FALSE if its socket has closed. */
gboolean tdad_slack_ack_send (TdadSlackAck *self, JsonObject *payload);

/* Keeps a Socket Mode connection open, and reconnects when it is lost. Main thread only. Do not
 * free the object in a handler of one of its signals:
 *
 *   connected (gboolean is_shared)    another program has a socket of this app too
 *   lost (const char *message)        it is connecting again
 *   disabled (const char *message)    it has given up
 *   envelope (JsonObject *payload, TdadSlackAck *ack)   for one handler, which takes the ack
 */
#define TDAD_TYPE_SLACK_SOCKET (tdad_slack_socket_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlackSocket, tdad_slack_socket, TDAD, SLACK_SOCKET, GObject)

TdadSlackSocket *tdad_slack_socket_new (TdadSlackApi *api);
