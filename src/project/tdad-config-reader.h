#pragma once
#include "project/tdad-config-schema.h"

/* Reading settings from JSON, with a problem for each value that is wrong. */

/* Takes the good values from @json, and adds the others to @problems. */
void tdad_config_read (TdadConfig *self, GPtrArray *problems, JsonObject *json);
