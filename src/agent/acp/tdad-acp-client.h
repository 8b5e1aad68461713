#pragma once
#include "agent/acp/tdad-acp-permissions.h"

/* TDAD's side of the Agent Client Protocol, version 1, for one task. The client greets the
 * agent, opens a session, chooses the model and the mode, and sends the prompt. It offers the
 * agent no files and no terminal, so the agent does all work itself, inside its sandbox.
 *
 * The client does no input or output. Pass each message from the agent to
 * tdad_acp_client_read(); replies go out through the task's wire. The end of the turn and any
 * failure are recorded in the transcript, as `turn_ended` and `failure`. */
typedef struct TdadAcpClient TdadAcpClient;

typedef struct {
  const char *prompt;
  const char *model; /* NULL for the agent's own choice */
  TdadAcpRules rules;
  TdadAcpWire wire;
  const char *mode; /* may be NULL; unless all is allowed, the task fails if the agent lacks it */
} TdadAcpTask;

/* Sends the first message. It copies @task; @transcript must outlive it. */
TdadAcpClient *tdad_acp_client_new (const TdadAcpTask *task, TdadTranscript *transcript);
void tdad_acp_client_free (TdadAcpClient *self);

/* Returns FALSE if @message is not one of JSON-RPC. */
gboolean tdad_acp_client_read (TdadAcpClient *self, JsonObject *message);

/* For a line that was too long to read, and began with @start. Nobody is left waiting for it. */
void tdad_acp_client_skip (TdadAcpClient *self, const char *start);

/* Whether the agent has answered the greeting. */
gboolean tdad_acp_client_was_answered (const TdadAcpClient *self);

TdadAcpPermissions *tdad_acp_client_get_permissions (TdadAcpClient *self);

/* Asks the agent to end its turn. Returns FALSE if none is under way. */
gboolean tdad_acp_client_cancel (TdadAcpClient *self);
