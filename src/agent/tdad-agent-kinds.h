#pragma once
#include "agent/tdad-agent-kind.h"

/* Looks up the agent programs whose output or hooks TDAD understands. tdad-agent-kind.h
 * describes what each of them provides. */

/* Ends with NULL. */
extern const TdadAgentKind *const tdad_agent_kinds[];

/* NULL for an unknown or NULL @name. */
const TdadEventFormat *tdad_event_format_find (const char *name);

/* The dialects of the agents that have hooks. */
guint tdad_dialect_count (void);
const TdadDialect *tdad_dialect_get (guint index);

/* The error lists the ids that there are. */
const TdadDialect *tdad_dialect_find (const char *id, GError **error);
