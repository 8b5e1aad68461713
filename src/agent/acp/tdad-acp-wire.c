#include "agent/acp/tdad-acp-wire.h"

/* Takes @id, which may be NULL, and @body. */
static void
send_message (const TdadAcpWire *self, JsonNode *id, const char *method, const char *part,
              JsonObject *body)
{
  g_autoptr (JsonObject) message = json_object_new ();

  json_object_set_string_member (message, "jsonrpc", "2.0");
  if (id != NULL)
    json_object_set_member (message, "id", id);
  if (method != NULL)
    json_object_set_string_member (message, "method", method);
  json_object_set_object_member (message, part, body);

  /* Its only line breaks are those of the layout. */
  g_autofree char *text = g_strdelimit (tdad_json_format (message), "\n", ' ');
  g_autofree char *line = g_strconcat (text, "\n", NULL);
  self->send (line, self->data);
}

void
tdad_acp_wire_call (const TdadAcpWire *self, gint64 id, const char *method, JsonObject *params)
{
  send_message (self, id != 0 ? json_node_init_int (json_node_alloc (), id) : NULL, method,
                "params", params);
}

void
tdad_acp_wire_answer (const TdadAcpWire *self, JsonNode *id, JsonObject *result)
{
  send_message (self, json_node_copy (id), NULL, "result", result);
}

void
tdad_acp_wire_refuse (const TdadAcpWire *self, JsonNode *id, int code, const char *reason)
{
  JsonObject *error = json_object_new ();

  json_object_set_int_member (error, "code", code);
  json_object_set_string_member (error, "message", reason);
  send_message (self, json_node_copy (id), NULL, "error", error);
}
