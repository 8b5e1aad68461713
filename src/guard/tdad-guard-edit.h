#pragma once
#include "guard/tdad-guard.h"

/* The guard's part before and after a tool that edits the files in @paths. Both calls block. */

/* Whether the edit may be made. If it may not, the response says why. */
gboolean tdad_guard_allow_edit (TdadGuard *self, GPtrArray *paths);

/* Runs the tests that the edit bears on, and reports their states. */
void tdad_guard_follow_edit (TdadGuard *self, GPtrArray *paths);
