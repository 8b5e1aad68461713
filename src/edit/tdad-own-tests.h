#pragma once
#include "project/tdad-transaction.h"

/* Tests that the user wrote, which stay where they are in the project. All calls block. */

/* The test files outside .tdad/ that the project's runner could run and no feature has, sorted.
 * Its data ends with NULL. */
GPtrArray *tdad_own_tests_find (const TdadProject *project, GError **error);

/* Fails unless @path is a text file that no feature but @feature, which may be NULL, has. */
gboolean tdad_own_test_check (const TdadProject *project, const TdadNode *feature, const char *path,
                              GError **error);

/* Makes @file, which may be absolute, the feature's test. NULL detaches the one that it has, and
 * leaves the file alone. Commits. */
gboolean tdad_own_test_attach_in (TdadTransaction *edit, const char *target, const char *file,
                                  GError **error);

/* A title from a test's name: `Add to cart` for `e2e/add-to-cart.spec.ts`. */
char *tdad_own_test_dup_title (const char *path);
