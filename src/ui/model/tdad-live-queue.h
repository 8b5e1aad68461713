#pragma once
#include "autopilot/tdad-queue.h"
#include "status/tdad-live-status.h"

typedef enum {
  TDAD_STEER_SKIP,      /* the feature */
  TDAD_STEER_ENQUEUE,   /* one that was skipped, or has failed */
  TDAD_STEER_MOVE,      /* the feature, to the place of the one called `other` */
  TDAD_STEER_PAUSE,     /* `number` is whether to */
  TDAD_STEER_JOBS,      /* to `number` */
  TDAD_STEER_MAX_FIXES, /* to `number` */
} TdadSteerKind;

typedef struct {
  TdadSteerKind kind;
  const char *key;
  const char *other;
  int number;
} TdadSteer;

/* The queue of the Auto-Pilot that is running on a project, in whichever process. Signals:
 *
 *   changed ()
 *   failed (const char *heading, const char *message)
 */
#define TDAD_TYPE_LIVE_QUEUE (tdad_live_queue_get_type ())
G_DECLARE_FINAL_TYPE (TdadLiveQueue, tdad_live_queue, TDAD, LIVE_QUEUE, GObject)

TdadLiveQueue *tdad_live_queue_new (TdadLiveStatus *live_status);

/* NULL unless a run has listed its features. It lasts until the next change. */
const TdadQueue *tdad_live_queue_get (TdadLiveQueue *self);

/* Why the file cannot be read now, or NULL. The queue is then the last one that could. */
const char *tdad_live_queue_get_problem (TdadLiveQueue *self);

/* Does nothing without a queue. */
void tdad_live_queue_steer (TdadLiveQueue *self, const TdadSteer *steer);

guint tdad_queue_count (const TdadQueue *queue, TdadItemStatus status);

/* Whether the run only waits for the user. One that has no queue yet is getting ready. */
gboolean tdad_queue_is_idle (const TdadQueue *queue);
