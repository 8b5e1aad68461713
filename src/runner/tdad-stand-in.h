#pragma once
#include <gio/gio.h>

/* What tests run against in place of the app, to show whether they test it at all. */
typedef enum {
  TDAD_STAND_IN_NONE,
  TDAD_STAND_IN_BLANK, /* answers every request with an empty page */
  TDAD_STAND_IN_DEAD,  /* hangs up on every request */
} TdadStandIn;

/* Listens on a free loopback port, in the thread's default main context. */
GSocketService *tdad_stand_in_start (TdadStandIn kind, guint16 *port, GError **error);

/* Also frees it. */
void tdad_stand_in_stop (GSocketService *service);
