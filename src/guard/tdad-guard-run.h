#pragma once
#include "guard/tdad-guard.h"

/* Running a test file for the guard, and moving its state by the result. All calls block. */

typedef struct {
  gboolean touches;   /* the conversation has changed the test or its implementation */
  const char *edited; /* the implementation, if that is what changed */
  gboolean reports;   /* say its state, its failures and what to do next */
} TdadGuardRun;

/* Runs the test file @path if it exists, moves its state, and returns a copy of that. */
TdadTrackedTest *tdad_guard_run (TdadGuard *self, const char *path, const TdadGuardRun *run);

/* The tests paired with the implementation @path that the guard can run. */
GPtrArray *tdad_guard_find_tests (const TdadGuard *self, const char *path);
gboolean tdad_guard_can_run (const TdadGuard *self, const char *test);
