#pragma once
#include "service/tdad-client.h"

/* The queue of the Auto-Pilot run that a window follows. The object lasts from one run to the
 * next, so widgets connect to it only once.
 *
 * Signals:
 *
 *   changed ()
 */
#define TDAD_TYPE_LIVE_QUEUE (tdad_live_queue_get_type ())
G_DECLARE_FINAL_TYPE (TdadLiveQueue, tdad_live_queue, TDAD, LIVE_QUEUE, GObject)

TdadLiveQueue *tdad_live_queue_new (void);

/* @client is NULL between runs. */
void tdad_live_queue_set_client (TdadLiveQueue *self, TdadClient *client);

/* NULL unless a run has listed its features. It lasts until the next change. */
const TdadQueue *tdad_live_queue_get (TdadLiveQueue *self);

/* Does nothing without a queue. */
void tdad_live_queue_steer (TdadLiveQueue *self, const TdadSteer *steer);
