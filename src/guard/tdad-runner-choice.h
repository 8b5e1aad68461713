#pragma once
#include "project/tdad-config-runner.h"

/* What runs one test file. The guard needs no config, and each package may have its own runner. */
typedef struct {
  const TdadRunnerKind *kind; /* NULL if the project has no runner for it */
  char *command;              /* in place of the runner's own; may be NULL */
  char *package;              /* where it starts; "" for the root */
} TdadRunnerChoice;

/* Blocks, but starts nothing. @test need not exist. */
TdadRunnerChoice tdad_runner_choose (const char *root, const TdadConfig *config, const char *test);

void tdad_runner_choice_clear (TdadRunnerChoice *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadRunnerChoice, tdad_runner_choice_clear)
