#pragma once
#include "project/tdad-transaction.h"

/* Lets a feature use a test that the user wrote. The test stays where it is in the project, and
 * the workflow file records its path. All calls block. */

/* The test files outside .tdad/ that the project's runner could run and no feature has, sorted.
 * Its data ends with NULL. */
GPtrArray *tdad_own_tests_find (const TdadProject *project, GError **error);

/* Fails if @path is not a text file, or belongs to a feature other than @feature. @feature may be
 * NULL. */
gboolean tdad_own_test_check (const TdadProject *project, const TdadNode *feature, const char *path,
                              GError **error);

/* Makes @file, which may be absolute, the feature's test. NULL detaches the one that it has, and
 * leaves the file alone. Commits. */
gboolean tdad_own_test_attach_in (TdadTransaction *edit, const char *target, const char *file,
                                  GError **error);

/* A title from a test's name: `Add to cart` for `e2e/add-to-cart.spec.ts`. */
char *tdad_own_test_dup_title (const char *path);
