#pragma once
#include "process/tdad-wait.h"
#include "project/tdad-project.h"
#include "runner/tdad-stand-in.h"

/* Starts and stops the app's servers for one test run. A server with a command gets a free port.
 * Call tdad_servers_new(), add any variables, and then call tdad_servers_start(), which fails if
 * a server exits or does not answer in time. Freeing stops the servers. */
typedef struct TdadServers TdadServers;

/* Picks the ports, and starts nothing of the app yet. A stand-in takes the place of every server.
 * The project and the waiter must outlive it. */
TdadServers *tdad_servers_new (const TdadProject *project, TdadWaiter *waiter, TdadStandIn stand_in,
                               GError **error);

/* Starts them all, and waits until each answers. */
gboolean tdad_servers_start (TdadServers *self, GError **error);

/* The two halves of that. @variables are for the servers alone; they and @on_output may be NULL. */
gboolean tdad_servers_launch (TdadServers *self, const char *const *variables,
                              TdadOutputFunc on_output, gpointer data, GError **error);
gboolean tdad_servers_await (TdadServers *self, GError **error);

/* Waits until the waiter is cancelled. Fails if a server exits before that. */
gboolean tdad_servers_keep_running (TdadServers *self, GError **error);

/* Passes on now what they have printed so far. */
void tdad_servers_drain (TdadServers *self);

/* Stops those that we started, and waits until they are gone. */
void tdad_servers_stop (TdadServers *self);
void tdad_servers_free (TdadServers *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadServers, tdad_servers_free)

const char *tdad_servers_get_url (TdadServers *self, const TdadServerConfig *config);

/* NULL without a stand-in. */
const char *tdad_servers_get_stand_in_url (TdadServers *self);

/* Before they start. @variables may be NULL. */
void tdad_servers_add_variables (TdadServers *self, const char *const *variables);

/* Those, and `TDAD_URL_<NAME>=…` for each server. */
const char *const *tdad_servers_get_variables (TdadServers *self);

/* The end of what they printed, or NULL. */
char *tdad_servers_dup_output (TdadServers *self);
