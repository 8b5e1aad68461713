#pragma once
#include "project/tdad-config.h"

typedef enum {
  TDAD_RUNNER_PLAYWRIGHT,
  TDAD_RUNNER_JEST,
  TDAD_RUNNER_VITEST,
  TDAD_RUNNER_MOCHA,
  TDAD_RUNNER_NODE,
  TDAD_RUNNER_PYTEST,
  TDAD_RUNNER_JUNIT,
} TdadRunnerKind;

TdadRunnerKind tdad_config_get_runner (const TdadConfig *config);

/* As config.json has it: `node`. */
const char *tdad_runner_kind_get_id (TdadRunnerKind kind);

/* As people know it: `node --test`. */
const char *tdad_runner_kind_get_label (TdadRunnerKind kind);

/* The npm package that it comes in, or NULL. */
const char *tdad_runner_kind_get_package (TdadRunnerKind kind);

/* Whether the shell command starts a runner that we know, and which. */
gboolean tdad_runner_kind_from_command (const char *command, TdadRunnerKind *kind);

/* Blocks. Whether @root has a config for it, or its @package, which may be NULL, depends on it. */
gboolean tdad_runner_kind_is_called_for (const char *root, JsonObject *package,
                                         TdadRunnerKind kind);

/* Blocks. The runner that the files in @root call for. Playwright, if they call for none. */
TdadRunnerKind tdad_runner_kind_detect (const char *root);

/* The same, without regard to what is in .tdad/. */
TdadRunnerKind tdad_runner_kind_detect_in_app (const char *root);
