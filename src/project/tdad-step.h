#pragma once
#include <glib.h>

/* The steps that an agent does for a feature. */
typedef enum {
  TDAD_STEP_BDD,
  TDAD_STEP_TESTS,
  TDAD_STEP_FIX,
} TdadStep;

#define TDAD_N_STEPS 3

/* `bdd`, `tests` or `fix`, as on the command line. */
const char *tdad_step_get_id (TdadStep step);
gboolean tdad_step_parse (const char *id, TdadStep *step, GError **error);
