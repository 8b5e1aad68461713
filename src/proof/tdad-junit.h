#pragma once
#include <glib.h>

/* TdadFeatureRuns as JUnit XML: a suite for each feature, with its tests and a case for its
 * verdict. Whatever keeps a feature from green is a failure or an error in it, a skipped test too.
 */
char *tdad_junit_format (GPtrArray *runs);
