#pragma once
#include "project/tdad-config.h"

/* What a file is to the guard. */
typedef enum {
  TDAD_SOURCE_FREE, /* docs, config, helpers of tests, what is built or installed, the exempt */
  TDAD_SOURCE_TEST,
  TDAD_SOURCE_IMPLEMENTATION,
} TdadSourceKind;

/* Blocks: where its name leaves doubt, a file's text tells a test from a helper. */
TdadSourceKind tdad_source_kind_of (const char *root, const TdadConfig *config, const char *path);
