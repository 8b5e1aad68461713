#pragma once
#include "base/tdad-lock.h"
#include <gio/gio.h>

/* Limits how many test runs of one Auto-Pilot go on at once, its agents' own included. @home is the
 * user's checkout. All calls block. */

/* Names @home for an agent's `tdad run`. */
#define TDAD_TURNS_VARIABLE "TDAD_TURNS"

/* How many test runs this machine can bear at once. Each has a runner, a browser and the app's
 * servers. */
guint tdad_test_turns_for_machine (void);

/* Where the locks are; a sandboxed agent needs to reach them. */
char *tdad_test_turns_dup_folder (const char *home);

void tdad_test_turns_set (const char *home, guint count);

/* Waits for a turn. NULL if @cancel is cancelled, or if a sandbox keeps the locks out of reach; the
 * run goes ahead either way. */
TdadLock *tdad_test_turn_take (const char *home, GCancellable *cancel);
