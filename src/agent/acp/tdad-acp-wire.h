#pragma once
#include "base/tdad-json.h"

/* Formats JSON-RPC 2.0 messages, one on each line, and passes them to a callback. */

#define TDAD_ACP_INVALID_REQUEST (-32600)
#define TDAD_ACP_NO_SUCH_METHOD (-32601)

typedef struct {
  void (*send) (const char *line, gpointer data); /* @line has its newline */
  gpointer data;
} TdadAcpWire;

/* With @id 0 it is a notification. Takes @params. */
void tdad_acp_wire_call (const TdadAcpWire *self, gint64 id, const char *method,
                         JsonObject *params);

/* Takes @result. */
void tdad_acp_wire_answer (const TdadAcpWire *self, JsonNode *id, JsonObject *result);

void tdad_acp_wire_refuse (const TdadAcpWire *self, JsonNode *id, int code, const char *reason);
