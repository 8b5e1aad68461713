#pragma once
#include <gio/gio.h>

/* How many test runs go on at once. Threads share it. */
typedef struct TdadTestLimit TdadTestLimit;

TdadTestLimit *tdad_test_limit_new (guint count);
void tdad_test_limit_free (TdadTestLimit *self);

/* What this machine bears: a run is a runner, a browser and the app's servers. */
guint tdad_test_limit_for_machine (void);

void tdad_test_limit_set (TdadTestLimit *self, guint count);

/* Blocks until there is room, or @cancel is cancelled; leave afterwards either way. */
void tdad_test_limit_enter (TdadTestLimit *self, GCancellable *cancel);
void tdad_test_limit_leave (TdadTestLimit *self);
