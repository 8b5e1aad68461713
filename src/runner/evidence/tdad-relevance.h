#pragma once
#include "runner/tdad-result.h"

/* How much each file that @test executed has to do with its failure, in the files' order, from 0 to
 * 1 for the most. That is how many words and pairs of words its path and its executed lines share
 * with the test's title, error and requests. A word counts for more the fewer of the files have it.
 * Reads the files in @root. */
double *tdad_relevance_measure (const char *root, const TdadTestResult *test);

/* The same for files of which no executed lines are known, each given by all its words. One more
 * score follows theirs, which is 0. */
GHashTable *tdad_relevance_read_words (const char *root, const char *path);
double *tdad_relevance_measure_words (const char *root, const TdadTestResult *test,
                                      GPtrArray *files);
