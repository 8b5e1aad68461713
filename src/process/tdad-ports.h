#pragma once
#include <gio/gio.h>

/* Lists the host's listening TCP ports, and forwards some of them into a sandbox that has its
 * own loopback. */

/* The ports on which something listens that `localhost` reaches, as a set of GUINT_TO_POINTER(). It
 * connects to none of them. */
GHashTable *tdad_ports_list_listening (void);

/* A TCP socket in the network of @server, which is as in tdad-remote.h. */
GSocket *tdad_ports_open_socket (int server, GSocketFamily family, GError **error);

/* Blocks. Connects to `localhost`, by IPv4 or else IPv6. NULL if nothing listens there. */
typedef GSocket *(*TdadOpenSocketFunc) (GSocketFamily family, GError **error);
GSocket *tdad_ports_connect (TdadOpenSocketFunc open_socket, guint16 port, GCancellable *cancel);

/* Listens on the loopback of @server, and passes each connection on to the same port of the host.
 */
typedef struct TdadPortRelay TdadPortRelay;

/* @ports is a set as above. */
TdadPortRelay *tdad_port_relay_start (int server, GHashTable *ports);

/* Blocks until its connections are closed. */
void tdad_port_relay_stop (TdadPortRelay *self);
