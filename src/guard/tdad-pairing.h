#pragma once
#include "project/tdad-config.h"

/* Which tests belong to an implementation file; see docs/guard.md. All calls block. */

/* Those that exist, sorted. */
GPtrArray *tdad_pairing_find_tests (const char *root, const TdadConfig *config, const char *path);

/* The one to write: where its package keeps its tests. */
char *tdad_pairing_suggest_test (const char *root, const TdadConfig *config, const char *path);

/* The nearest folder above @path that has a manifest, else "". */
char *tdad_pairing_find_package (const char *root, const char *path);
