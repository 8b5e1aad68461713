#pragma once
#include "agent/tdad-task.h"

/* From an idea or a codebase to a graph, in steps that an agent or a chat does for the whole
 * project. All calls block. */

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

/* Errors say what to do first. */
char *tdad_kickoff_prompt (const TdadProject *project, TdadKickoffStep step, JsonObject *brief,
                           gboolean for_chat, GError **error);

/* The same step as a task, written and ready for an agent. */
TdadTask *tdad_kickoff_assign (const TdadProject *project, TdadKickoffStep step, JsonObject *brief,
                               GError **error);
