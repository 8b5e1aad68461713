#pragma once
#include "base/tdad-lock.h"

/* Only one process at a time has agents at work on a project. The lock names @socket. Taking it
 * ends whatever a killed holder left running. Releasing accepts NULL. */
TdadLock *tdad_autopilot_lock_take (const char *root, const char *socket, GError **error);
void tdad_autopilot_lock_release (const char *root, TdadLock *lock);
