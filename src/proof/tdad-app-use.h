#pragma once
#include "proof/tdad-test-sources.h"

/* Blocks. Whether a feature's tests could get at the app other than through TDAD's servers: by
 * importing it, running it or reading its files. In doubt, the answer is TRUE. tdad-red-first.h
 * asks this before it replaces the servers with a stand-in. */
gboolean tdad_tests_may_use_app (const TdadProject *project, const TdadNode *feature,
                                 const TdadTestSources *sources);
