#pragma once

#include "project/tdad-project.h"

/* A project's checks are what it already runs before it accepts a change: its build, type checker,
 * linter and test suite. They come from `checks` in config.json, and without that key they are
 * detected from its files. Nothing here runs a command. All calls that take a project block. */

/* In the order in which they run, since tests may need what the build makes. */
typedef enum {
  TDAD_CHECK_BUILD,
  TDAD_CHECK_TYPES,
  TDAD_CHECK_LINT,
  TDAD_CHECK_FORMAT,
  TDAD_CHECK_TEST,
} TdadCheckKind;

#define TDAD_N_CHECK_KINDS 5

typedef struct {
  char *name; /* unique among the project's checks */
  TdadCheckKind kind;
  char *folder;  /* where it runs, from the project's root; "." or starting with `./` or `../` */
  char *command; /* a shell line */
  const char *script; /* the script of package.json that @command is a safe form of, or NULL */
} TdadCheck;

/* The TdadChecks, in the order in which they run. */
GPtrArray *tdad_checks_list (const TdadProject *project);

/* The TdadChecks that detection found but left out, since they watch, deploy or rewrite files. */
GPtrArray *tdad_checks_list_left_out (const TdadProject *project);

/* The shell line that runs it from the project's root. */
char *tdad_check_dup_line (const TdadCheck *self);
