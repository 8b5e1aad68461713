#pragma once
#include "guard/tdad-guard.h"

/* The guard's part when the agent wants to end its turn. */

/* Blocks. Whether the agent may stop. If it may not, the response says what is left to do. */
gboolean tdad_guard_allow_stop (TdadGuard *self);
