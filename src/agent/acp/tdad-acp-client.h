#pragma once
#include "agent/acp/tdad-acp-permissions.h"

/* Our side of the Agent Client Protocol, version 1, for one task: it greets the agent, opens a
 * session, chooses the model and the mode, and sends the prompt. How the turn ends goes into the
 * transcript, as `turn_ended` and `failure`. It offers no files and no terminal, so the agent does
 * all work itself, inside its sandbox. It does no input or output of its own. */
typedef struct TdadAcpClient TdadAcpClient;

typedef struct {
  const char *prompt;
  const char *model; /* NULL for the agent's own choice */
  TdadAcpRules rules;
  TdadAcpWire wire;
  const char *mode; /* chosen if the agent offers it; may be NULL */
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
