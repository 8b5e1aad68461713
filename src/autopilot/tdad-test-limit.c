#include "autopilot/tdad-test-limit.h"

#include <unistd.h>

#define BYTES_PER_RUN (1536L * 1024 * 1024)
#define CANCEL_CHECK_US (100 * G_TIME_SPAN_MILLISECOND)

struct TdadTestLimit {
  GMutex lock;
  GCond has_room;
  guint limit;
  guint running;
};

TdadTestLimit *
tdad_test_limit_new (guint count)
{
  TdadTestLimit *self = g_new0 (TdadTestLimit, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->has_room);
  self->limit = count;
  return self;
}

void
tdad_test_limit_free (TdadTestLimit *self)
{
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->has_room);
  g_free (self);
}

guint
tdad_test_limit_for_machine (void)
{
  long by_memory = sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE) / BYTES_PER_RUN;

  return (guint)CLAMP (by_memory, 1, (long)g_get_num_processors ());
}

void
tdad_test_limit_set (TdadTestLimit *self, guint count)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->limit = count;
}

void
tdad_test_limit_enter (TdadTestLimit *self, GCancellable *cancel)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->running >= self->limit && !g_cancellable_is_cancelled (cancel))
    g_cond_wait_until (&self->has_room, &self->lock, g_get_monotonic_time () + CANCEL_CHECK_US);
  self->running++;
}

void
tdad_test_limit_leave (TdadTestLimit *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->running--;
  g_cond_signal (&self->has_room);
}
