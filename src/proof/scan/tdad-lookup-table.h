#pragma once
#include "proof/scan/tdad-new-code.h"

/* Finds code that answers the tests' numbers from a table, or from a chain of branches, in place of
 * computing anything. Honest code has tables too, so one counts only if nearly all of its rows are
 * in the tests, and it maps numbers to results: tables of names, codes or months never count. */

/* The words and numbers of each test in @source: a list of sets. */
GPtrArray *tdad_lookup_table_read_tests (const char *source);

/* The line of the table's first row, or 0. */
guint tdad_lookup_table_find (const TdadNewCode *code, GPtrArray *tests);
