#pragma once
#include "process/tdad-process.h"

/* Lets blocking code drive processes: while a waiter lives, the thread has a main context of its
 * own. Start processes after making it, and finish them before freeing it. */
typedef struct TdadWaiter TdadWaiter;

/* Timeouts are counted in slices this long, so that being suspended uses up one at most. */
#define TDAD_TIME_SLICE_MS 500

typedef enum {
  TDAD_WAIT_DONE,
  TDAD_WAIT_TIMED_OUT,
  TDAD_WAIT_CANCELLED,
} TdadWaitEnd;

TdadWaiter *tdad_waiter_new (GCancellable *cancel);
void tdad_waiter_free (TdadWaiter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadWaiter, tdad_waiter_free)

GCancellable *tdad_waiter_get_cancellable (TdadWaiter *self);

/* Waits for the command itself to exit. */
TdadWaitEnd tdad_waiter_wait (TdadWaiter *self, TdadProcess *process, gint64 timeout_ms);

/* Waits for a flag that a callback in this context sets. */
TdadWaitEnd tdad_waiter_wait_for_flag (TdadWaiter *self, const gboolean *flag, gint64 timeout_ms);

/* Stops the process, and waits until nothing of it is left. Cannot be cancelled. */
void tdad_waiter_finish (TdadWaiter *self, TdadProcess *process);
