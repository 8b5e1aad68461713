#pragma once
#include <glib.h>

/* The steps that an agent does for a feature. */
typedef enum {
  TDAD_STEP_BDD,
  TDAD_STEP_TESTS,
  TDAD_STEP_FIX,
  TDAD_STEP_MERGE,     /* only Auto-Pilot needs it, and nobody chooses it */
  TDAD_STEP_REFACTOR,  /* for a feature that is green already */
  TDAD_STEP_BLUEPRINT, /* for the whole project */
} TdadStep;

#define TDAD_N_STEPS 3       /* those that a user can name */
#define TDAD_N_AGENT_STEPS 5 /* those for a feature */

/* As in TDAD_STEP and the names of logs: `bdd`. */
const char *tdad_step_get_id (TdadStep step);

/* Takes `bdd`, `tests` or `fix`, as the command line does. */
gboolean tdad_step_parse (const char *id, TdadStep *step, GError **error);

/* A flag for each step that a user can name, as the bits of a number. */
guint tdad_steps_to_bits (const gboolean flags[TDAD_N_STEPS]);
void tdad_steps_from_bits (gboolean flags[TDAD_N_STEPS], guint bits);

/* Whether this process was started by an agent that is doing a step. */
gboolean tdad_is_called_by_agent (void);
