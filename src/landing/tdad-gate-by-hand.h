#pragma once
#include "landing/tdad-gate.h"
#include "status/tdad-status.h"

/* Blocks. Tells the gate's repository which features are green only with the user's uncommitted
 * code, by running the suspects without that code. Records no state. Call it before the plan is
 * committed. */
gboolean tdad_gate_find_built_by_hand (TdadGate *self, const TdadStatus *status,
                                       const TdadRunOptions *options, GError **error);

/* Removes such features from @runs, after the @first. They would fail on the branch, and be
 * recorded as red. */
void tdad_gate_drop_built_by_hand (TdadGate *self, GPtrArray *runs, guint first);
