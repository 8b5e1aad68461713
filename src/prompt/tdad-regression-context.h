#pragma once
#include "project/tdad-project.h"

/* Blocks. For the Golden Packet: the feature's tests that used to pass, with the last good commit
 * and the changes since, and those that are flaky. @home has the history. Empty if there are none.
 */
char *tdad_regression_context_describe (const char *home, const TdadProject *project,
                                        const TdadNode *feature);
