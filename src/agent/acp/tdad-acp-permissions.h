#pragma once
#include "agent/acp/tdad-acp-updates.h"
#include "agent/acp/tdad-acp-wire.h"

/* Answers an agent's requests for permission, by our rules or by asking the user in the agent's
 * terminal. It allows only once at a time, since an agent may save "always" in the user's settings.
 */
typedef struct TdadAcpPermissions TdadAcpPermissions;

typedef struct {
  const char *root;
  const char *const *commands; /* the allow-list */
  gboolean allows_all;
  gboolean asks_user; /* about what is not allowed; else that is refused */
} TdadAcpRules;

/* It copies @rules. The others must outlive it. */
TdadAcpPermissions *tdad_acp_permissions_new (const TdadAcpRules *rules, const TdadAcpWire *wire,
                                              TdadAcpUpdates *updates, TdadTranscript *transcript);
void tdad_acp_permissions_free (TdadAcpPermissions *self);

void tdad_acp_permissions_read_request (TdadAcpPermissions *self, JsonNode *id, JsonObject *params);

gboolean tdad_acp_permissions_need_user (const TdadAcpPermissions *self);

/* What the user typed. Only a lone `y` or `n` answers a question. */
void tdad_acp_permissions_press (TdadAcpPermissions *self, const char *keys, gsize length);

/* Answers the open requests, and all later ones, as cancelled. */
void tdad_acp_permissions_cancel (TdadAcpPermissions *self);
