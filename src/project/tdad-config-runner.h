#pragma once
#include "project/tdad-config.h"
#include "stack/tdad-runner-kinds.h"

/* The descriptor of the project's test.runner. Never NULL. */
const TdadRunnerKind *tdad_config_get_runner (const TdadConfig *config);
