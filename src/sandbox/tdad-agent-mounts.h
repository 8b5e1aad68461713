#pragma once
#include "process/tdad-mounts.h"
#include "sandbox/tdad-agent-access.h"
#include "sandbox/tdad-placeholders.h"

/* Shares an agent's state and login with its sandbox, and keeps it from changing any agent's
 * settings, in the home folder and in the project. */

/* All but the root may be left zero, to write no file. */
typedef struct {
  const char *root; /* of the project in the workspace */
  const char *workspace;
  const char *folder;             /* the sandbox's own */
  TdadPlaceholders *placeholders; /* must outlive the sandbox */
} TdadAgentPlace;

/* Blocks. */
void tdad_agent_mounts_add (const TdadAgentAccess *agent, TdadMounts *mounts,
                            const TdadAgentPlace *place);
