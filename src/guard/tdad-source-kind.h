#pragma once
#include "project/tdad-config.h"

typedef enum {
  TDAD_LANGUAGE_NONE,
  TDAD_LANGUAGE_JAVASCRIPT,
  TDAD_LANGUAGE_PYTHON,
  TDAD_LANGUAGE_GO,
  TDAD_LANGUAGE_GHERKIN,
  TDAD_LANGUAGE_CLASSES, /* any whose tests are named like FooTest */
  TDAD_LANGUAGE_OTHER,
} TdadLanguage;

#define TDAD_N_LANGUAGES 7

TdadLanguage tdad_language_of (const char *path);

/* What a file is to the guard. */
typedef enum {
  TDAD_SOURCE_FREE, /* docs, config, helpers of tests, what is built or installed, the exempt */
  TDAD_SOURCE_TEST,
  TDAD_SOURCE_IMPLEMENTATION,
} TdadSourceKind;

/* Blocks: where its name leaves doubt, a file's text tells a test from a helper. */
TdadSourceKind tdad_source_kind_of (const char *root, const TdadConfig *config, const char *path);

/* Whether @path is, or is in, what a package manager or a build writes, or a hidden folder. */
gboolean tdad_source_is_foreign (const char *path);

gboolean tdad_source_is_step_definition (const char *path);
