#pragma once
#include "project/tdad-config.h"

/* Which tests belong to an implementation file; see docs/guard-tests.md. All calls block. */

/* The existing tests of @path, sorted. */
GPtrArray *tdad_pairing_find_tests (const char *root, const TdadConfig *config, const char *path);

/* The test file to write for @path, in the place where its package keeps tests. */
char *tdad_pairing_suggest_test (const char *root, const TdadConfig *config, const char *path);

/* The nearest folder above @path that has a manifest, else "". */
char *tdad_pairing_find_package (const char *root, const char *path);
