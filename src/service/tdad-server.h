#pragma once
#include "service/tdad-protocol.h"

/* The engine's side of its connections: it lets clients in, passes their commands on, and sends
 * each the events at its own pace. Main thread only. Signals:
 *
 *   command (guint client, TdadMessageKind kind, GVariant *body)
 *   clients-changed ()    one has begun to follow, or has gone
 */
#define TDAD_TYPE_SERVER (tdad_server_get_type ())
G_DECLARE_FINAL_TYPE (TdadServer, tdad_server, TDAD, SERVER, GObject)

/* The number of the client that started the engine. */
#define TDAD_STARTER 1

/* Takes @starter_fd, the connection to that client. */
TdadServer *tdad_server_new (int starter_fd);

/* For the holder of the run lock, which stops listening before it releases the lock. Clients that
 * are connected stay so. */
gboolean tdad_server_listen (TdadServer *self, const char *root, GError **error);
void tdad_server_stop_listening (TdadServer *self);

/* Both sink @body. A reply comes after the events that were published before it. */
void tdad_server_publish (TdadServer *self, TdadMessageKind kind, GVariant *body);
void tdad_server_reply (TdadServer *self, guint client, GVariant *body);

gboolean tdad_server_has_client (TdadServer *self, guint client);
gboolean tdad_server_has_window (TdadServer *self);

/* Runs the main loop until every client has got everything. Clients that are slow get a second, and
 * then only the last event. With @waits_for_starter, that client gets as long as it takes. */
void tdad_server_finish (TdadServer *self, gboolean waits_for_starter);
