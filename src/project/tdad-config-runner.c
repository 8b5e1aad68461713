#include "project/tdad-config-runner.h"

const TdadRunnerKind *
tdad_config_get_runner (const TdadConfig *config)
{
  const TdadRunnerKind *kind = tdad_runner_kinds_find (config->runner);

  g_return_val_if_fail (kind != NULL, tdad_runner_kinds_get_default ());
  return kind;
}
