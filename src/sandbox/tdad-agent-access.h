#pragma once
#include "process/tdad-mounts.h"

/* What an agent needs beyond its workspace: its state and login, its settings, and its keys in the
 * environment. The `sandbox` member of each preset says what those are. All calls block. */
typedef struct TdadAgentAccess TdadAgentAccess;

/* For the agent that @argv starts. A custom command gets what the agents need whose programs it
 * names, on its command line or in a script there. */
TdadAgentAccess *tdad_agent_access_new (const char *const *argv, const char *folder);
void tdad_agent_access_free (TdadAgentAccess *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadAgentAccess, tdad_agent_access_free)

typedef struct {
  const char *root;         /* of the project in the workspace */
  const char *private_home; /* may be NULL, to write no file */
  GPtrArray *placeholders;  /* gets the paths of those that are made; may be NULL, to make none */
} TdadAgentPlace;

/* A setting that is missing could be created, and nothing can be mounted where there is no file. So
 * an empty placeholder is made for it. */
void tdad_agent_access_add (const TdadAgentAccess *self, TdadMounts *mounts,
                            const TdadAgentPlace *place);

/* Removes a placeholder, unless the user has filled it meanwhile. */
void tdad_agent_access_remove_placeholder (const char *path);

gboolean tdad_agent_access_needs_variable (const TdadAgentAccess *self, const char *name);
