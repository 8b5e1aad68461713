#pragma once
#include "stack/tdad-runner-kind.h"

/* What a project is written in, and which test runner suits it. */
typedef struct {
  const TdadRunnerKind *runner;
  const char *reason;
  const char *package_manager; /* `npm`, `pnpm`, `yarn` or `bun` */
  gboolean has_tests;
} TdadStackSurvey;

/* Blocks. */
TdadStackSurvey tdad_stack_survey_take (const char *root);
