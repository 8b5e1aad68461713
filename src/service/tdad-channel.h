#pragma once
#include "service/tdad-protocol.h"

/* One end of a connection that carries the protocol's messages. It never blocks. Signals arrive in
 * the main context that was the thread's default when it was made:
 *
 *   message (TdadMessageKind kind, GVariant *body)
 *   drained ()               what had to wait has now been sent
 *   closed (GError *fault)   by the other end; @fault is NULL unless that end broke the protocol
 */
#define TDAD_TYPE_CHANNEL (tdad_channel_get_type ())
G_DECLARE_FINAL_TYPE (TdadChannel, tdad_channel, TDAD, CHANNEL, GObject)

/* Takes the socket @fd. */
TdadChannel *tdad_channel_new (int fd);

/* Sinks @body. What the socket does not take at once waits in memory. */
void tdad_channel_send (TdadChannel *self, TdadMessageKind kind, GVariant *body);

/* Whether nothing waits to be sent. */
gboolean tdad_channel_is_drained (TdadChannel *self);

/* Sends a last message to a peer that is not reading, into room that was kept for it. */
void tdad_channel_send_last (TdadChannel *self, TdadMessageKind kind, GVariant *body);

/* No signal comes after this. */
void tdad_channel_close (TdadChannel *self);
