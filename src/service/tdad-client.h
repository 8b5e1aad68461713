#pragma once
#include "service/tdad-protocol.h"

/* Follows one run from any process, and steers it. tdad-request.h has the commands that need no
 * following. Main thread only. Dropping a client stops nothing, unless the run is tied to it.
 * Signals, of which none comes before the caller returns to the main loop:
 *
 *   queue-changed ()                 the first one says that the run is under way
 *   progress (const char *key, const char *line)       the key is NULL for the whole run
 *   test-output (const char *key, GBytes *bytes)       with colours and LF; "" for the whole run
 *   agent-started (TdadAgentTerminal *terminal)        before any of its output
 *   ended (TdadSummary *summary, GError *error)        one is NULL; both last as the client does
 *
 * The error is G_IO_ERROR_CONNECTION_CLOSED if the engine was killed or has crashed.
 */
#define TDAD_TYPE_CLIENT (tdad_client_get_type ())
G_DECLARE_FINAL_TYPE (TdadClient, tdad_client, TDAD, CLIENT, GObject)

typedef enum {
  TDAD_RUN_TIED,     /* the engine dies with the client, however that ends */
  TDAD_RUN_DETACHED, /* the engine continues by itself */
} TdadRunLife;

/* Starts an engine for a new run. A failure to begin arrives as "ended". */
TdadClient *tdad_client_start (const char *root, const TdadAutopilotOptions *options,
                               TdadRunLife life, TdadFollowFlags flags);

/* Follows the run that is going on, from as far back as the engine remembers. Fails with
 * G_IO_ERROR_NOT_CONNECTED if there is none. */
TdadClient *tdad_client_attach (const char *root, TdadFollowFlags flags, GError **error);

/* NULL before the run has listed its features, and after its end. It lasts until the next change.
 */
const TdadQueue *tdad_client_get_queue (TdadClient *self);

/* The queue shows the command at once. */
void tdad_client_steer (TdadClient *self, const TdadSteer *steer);
void tdad_client_stop (TdadClient *self);
