#pragma once
#include "proof/tdad-test-sources.h"

/* Blocks. Whether a feature's tests could get at the app other than through TDAD's servers: by
 * importing it, running it or reading its files. When in doubt, they could. */
gboolean tdad_tests_may_use_app (const TdadProject *project, const TdadNode *feature,
                                 const TdadTestSources *sources);
