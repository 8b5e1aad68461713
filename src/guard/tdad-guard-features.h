#pragma once
#include "guard/tdad-guard.h"

/* The guard's view of the plan's features. `tdad run` runs and judges their tests; the guard only
 * reads the states. */

/* The keys of the features that last ran red. */
GPtrArray *tdad_guard_list_red_features (const TdadGuard *self);

/* If @path is a feature's, remembers that and says how to run it. */
void tdad_guard_note_feature_file (TdadGuard *self, const char *path);
