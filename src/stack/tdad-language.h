#pragma once
#include <glib.h>

/* What TDAD knows about a programming language: which files are written in it, and where and how
 * its tests are written. Each language is one descriptor in tdad-language.c. Lists end with NULL.
 */
typedef struct {
  const char *id;
  const char *endings[11];
  const char *manifests[4]; /* a folder that has such a file is a package */
  gboolean is_prose;        /* its files describe behaviour, and implement none */

  /* The names of a source file's tests, with `{name}` and `{ending}`. TDAD suggests the first. */
  const char *test_names[7];
  /* The endings that a test can have, whatever its source has. Empty for the source's own ending.
   */
  const char *test_endings[9];
  /* Where a new test goes in a project that has no folder for tests yet. */
  enum {
    TDAD_TESTS_MIRRORED,    /* in tests/, below the same folders as its source */
    TDAD_TESTS_FLAT,        /* directly in tests/ */
    TDAD_TESTS_MAVEN,       /* in src/test/ for a source in src/main/; otherwise mirrored */
    TDAD_TESTS_BESIDE,      /* beside its source */
    TDAD_TESTS_ONLY_BESIDE, /* the same, and a test anywhere else does not count */
  } test_place;

  /* Regular expressions; either may be NULL. */
  const char *test_paths;  /* the paths of the files that its runners take for tests */
  const char *test_titles; /* the title of each test that a file declares and does not skip */

  const char *module_roots[4]; /* files that any new module is entered in, so any test is theirs */
  gboolean has_plainly_named_tests; /* only its text tells test/cart.js from a helper */
} TdadLanguage;

extern const TdadLanguage tdad_language_javascript;
extern const TdadLanguage tdad_language_python;
extern const TdadLanguage tdad_language_go;
extern const TdadLanguage tdad_language_rust;
extern const TdadLanguage tdad_language_gherkin;

extern const TdadLanguage *const tdad_languages[];

/* Goes by the ending of @path. NULL for a file in no language that TDAD knows. */
const TdadLanguage *tdad_language_of (const char *path);

/* Whether @path is source code in one of the languages. */
gboolean tdad_language_is_program (const char *path);

/* Blocks. Whether @folder is a package in this language. */
gboolean tdad_language_has_manifest (const TdadLanguage *self, const char *folder);
