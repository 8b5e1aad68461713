#pragma once
#include "agent/tdad-preset.h"

/* resources/agents/presets.json, whose keys docs/agents.md describes. */
JsonObject *tdad_preset_data_load (void);

/* The preset that one of its members describes, in the form and with the model of @choice, and with
 * the project's permissions. */
TdadPreset *tdad_preset_data_build (JsonObject *data, const TdadProject *project,
                                    const TdadAgentChoice *choice);

/* Matches a dialog of any of them, for a command that may start any. */
char *tdad_preset_data_dup_any_dialog (JsonObject *presets);
