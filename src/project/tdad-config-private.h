#pragma once
#include "project/tdad-config.h"

typedef enum {
  TDAD_CONFIG_TEXT,
  TDAD_CONFIG_NUMBER,
  TDAD_CONFIG_AMOUNT,
  TDAD_CONFIG_SWITCH,
  TDAD_CONFIG_LIST,
  TDAD_CONFIG_VARIABLES
} TdadConfigKind;

typedef struct {
  const char *name;
  gsize offset;
  TdadConfigKind kind;
  guint min, max;
  const char *const *choices;
} TdadConfigSetting;

extern const TdadConfigSetting tdad_config_settings[];
extern const guint tdad_config_n_settings;

/* NULL if no setting has this name. */
const TdadConfigSetting *tdad_config_find_setting (const char *name);

/* Takes the good values from @json, and adds the others to @problems. */
void tdad_config_read (TdadConfig *self, GPtrArray *problems, JsonObject *json);
