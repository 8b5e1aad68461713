#pragma once
#include "agent/tdad-dialect.h"
#include "agent/tdad-event-format.h"

/* The code that differs between agent programs. Each agent fills in one TdadAgentKind, in a file of
 * its own in kinds/, and tdad-agent-kinds.c lists them. How to start an agent is data, in
 * resources/agents/presets.json. */
typedef struct {
  TdadEventFormat events; /* what it prints when it is unattended; left zero if it speaks ACP */
  TdadDialect hooks;      /* how it calls hooks; left zero if it has none */
} TdadAgentKind;
