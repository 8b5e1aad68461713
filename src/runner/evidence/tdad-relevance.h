#pragma once
#include "runner/tdad-result.h"

/* How much each file that @test executed has to do with its failure, in the files' order. That is
 * how many words its path and its executed lines share with the test's title, error and requests.
 * A word counts for more the fewer of the files have it. Reads the files in @root. */
double *tdad_relevance_measure (const char *root, const TdadTestResult *test);
