#pragma once
#include "import/parsing/tdad-import-steps.h"

/* Writing imported scenarios as Gherkin. */

typedef struct {
  char *name;       /* NULL to name it after its steps */
  GPtrArray *steps; /* TdadImportStep */
} TdadImportScenario;

/* Returns NULL if the text would not be read back as exactly these @scenarios. So nothing in a plan
 * can add a scenario or hide one. */
char *tdad_import_write_spec (const char *title, GPtrArray *scenarios);
