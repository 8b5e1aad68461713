#pragma once
#include <glib.h>

/* The steps that an agent does for a feature. A row has the step's value, the name of its file in
 * job/steps/, its id, its title, and its prompt's template. A run can leave out the first four, so
 * a new row goes after those. */
#define TDAD_FEATURE_STEPS(X)                                                                      \
  X (TDAD_STEP_BDD, spec, "bdd", N_("BDD"), "generate-bdd.md")                                    \
  X (TDAD_STEP_TESTS, tests, "tests", N_("Tests"), "generate-unit-tests.md")                      \
  X (TDAD_STEP_FIX, fix, "fix", N_("Fix"), "golden-packet.md")                                    \
  X (TDAD_STEP_CHALLENGE, challenge, "challenge", N_("Challenge"), "challenge.md")                \
  X (TDAD_STEP_MERGE, merge, "merge", N_("Merge"), "resolve-conflicts.md")                        \
  X (TDAD_STEP_REFACTOR, refactor, "refactor", N_("Refactor"), "refactor.md")

#define TDAD_STEP_VALUE(value, ...) value,

typedef enum {
  TDAD_FEATURE_STEPS (TDAD_STEP_VALUE) TDAD_STEP_BLUEPRINT, /* for the whole project */
} TdadStep;

#define TDAD_N_BUILD_STEPS 3                   /* those that make a feature pass, also by hand */
#define TDAD_N_STEPS 4                         /* those that a run can leave out */
#define TDAD_N_AGENT_STEPS TDAD_STEP_BLUEPRINT /* those for a feature */

/* As in TDAD_STEP and the names of logs: `bdd`. */
const char *tdad_step_get_id (TdadStep step);

/* Translated. NULL for an unknown @id. */
const char *tdad_step_find_title (const char *id);

/* The name of its prompt's template, for a step of a feature. */
const char *tdad_step_get_template (TdadStep step);

/* Takes `bdd`, `tests` or `fix`, for a step that is done by hand. */
gboolean tdad_step_parse (const char *id, TdadStep *step, GError **error);

/* A flag for each step that a run can leave out, as the bits of a number. */
guint tdad_steps_to_bits (const gboolean flags[TDAD_N_STEPS]);
void tdad_steps_from_bits (gboolean flags[TDAD_N_STEPS], guint bits);

/* Whether this process was started by an agent that is doing a step. */
gboolean tdad_is_called_by_agent (void);
