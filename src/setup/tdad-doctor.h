#pragma once
#include "project/tdad-project.h"

/* The findings of `tdad doctor`: whether a project has all that it needs, and what to do if not.
 * Examining never fails, since every problem is a finding. */

typedef enum {
  TDAD_HEALTH_FINE,
  TDAD_HEALTH_ADVICE,  /* works, but not as well as it could */
  TDAD_HEALTH_MISSING, /* something cannot run */
  TDAD_HEALTH_BAD_FILE,
} TdadHealth;

typedef struct {
  TdadHealth health;
  char *subject; /* `Browser` */
  char *message; /* what was found, and for a problem how to fix it */
} TdadFinding;

/* Blocks. Checks the files, tools, browser, servers and agent, and returns TdadFindings. It runs
 * the project's test runner and asks the chosen agent whether it is logged in. */
GPtrArray *tdad_doctor_examine (const char *root);
