#pragma once
#include "process/tdad-mounts.h"
#include "sandbox/tdad-agent-access.h"
#include "sandbox/tdad-placeholders.h"

/* Adds an agent's paths to the mounts of its sandbox. Its state and login become writable. The
 * settings of all agents become read-only, in the home folder and in the project, because an
 * agent could otherwise add a hook that later runs outside the sandbox. */

/* Where the agent works. With only `root` set, no file is written. */
typedef struct {
  const char *root; /* of the project in the workspace */
  const char *workspace;
  const char *folder;             /* the sandbox's own */
  TdadPlaceholders *placeholders; /* must outlive the sandbox */
} TdadAgentPlace;

/* Blocks. */
void tdad_agent_mounts_add (const TdadAgentAccess *agent, TdadMounts *mounts,
                            const TdadAgentPlace *place);
