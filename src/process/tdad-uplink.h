#pragma once
#include <glib.h>
#include <sys/types.h>

/* Connects a sandbox that has its own network to the outside, through passt's `pasta`. The
 * host's loopback stays out of reach; tdad-ports.h forwards single ports of it. All calls block. */
typedef struct TdadUplink TdadUplink;

#define TDAD_UPLINK_PROGRAM "pasta"

#define TDAD_RESOLVER_FILE "/etc/resolv.conf"

/* What that file must say inside, if the host's first name server is on its loopback, as systemd's
 * is. NULL if the file serves as it is. */
char *tdad_uplink_dup_resolver_text (void);

/* Without a route there is no world outside, and pasta refuses to start. */
gboolean tdad_uplink_has_route (void);

/* @pid is the host's id of a process in the sandbox. */
TdadUplink *tdad_uplink_start (pid_t pid, GError **error);
void tdad_uplink_stop (TdadUplink *self);
