#pragma once
#include "agent/tdad-task.h"

/* The kickoff makes a first plan from an idea or a codebase, in steps that an agent or a chat does
 * for the whole project. This module writes the prompts of those steps, from the user's brief (see
 * tdad-kickoff-survey.h). All calls block. */

typedef enum {
  TDAD_KICKOFF_DOCS,
  TDAD_KICKOFF_SCAFFOLD,
  TDAD_KICKOFF_BLUEPRINT,
  TDAD_KICKOFF_MAP,
  TDAD_KICKOFF_MEND,
} TdadKickoffStep;

/* `docs`, `scaffold`, `blueprint`, `map` or `mend`. */
const char *tdad_kickoff_step_get_id (TdadKickoffStep step);
gboolean tdad_kickoff_step_parse (const char *id, TdadKickoffStep *step);

/* Fails if the step lacks its input, such as the idea or the documents. The error says what to do
 * first. */
char *tdad_kickoff_prompt (const TdadProject *project, TdadKickoffStep step, JsonObject *brief,
                           gboolean for_chat, GError **error);

/* The same step as a task, written and ready for an agent. */
TdadTask *tdad_kickoff_assign (const TdadProject *project, TdadKickoffStep step, JsonObject *brief,
                               GError **error);
