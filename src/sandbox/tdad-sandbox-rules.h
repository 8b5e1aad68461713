#pragma once
#include "git/tdad-private-git.h"
#include "process/tdad-confinement.h"
#include "sandbox/tdad-agent-access.h"
#include "sandbox/tdad-project-ports.h"
#include "sandbox/tdad-sandbox-support.h"

/* The mounts, variables and ports that all sandboxes of one project share. They are worked out
 * once, from the user's checkout, so that no agent can widen them. The rules never change, so
 * threads may share them. All calls block. */
typedef struct {
  TdadProject *project;
  char *top;          /* of the user's checkout */
  TdadGitSource *git; /* NULL without a repository */
  TdadMounts *mounts; /* that every sandbox has */
  GPtrArray *secrets; /* the names of the variables that the project does not need */
  TdadProjectPorts *ports;
} TdadSandboxRules;

TdadSandboxRules *tdad_sandbox_rules_new (TdadProject *project);
void tdad_sandbox_rules_free (TdadSandboxRules *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSandboxRules, tdad_sandbox_rules_free)

/* The top of the worktree or checkout that holds @folder. */
char *tdad_sandbox_rules_find_workspace (const TdadSandboxRules *self, const char *folder,
                                         GError **error);

/* The names of the secrets that a sandbox does not get. @agent may be NULL. */
GPtrArray *tdad_sandbox_rules_list_withheld (const TdadSandboxRules *self,
                                             const TdadAgentAccess *agent);

/* The ports for a TdadSandboxPlan. */
GHashTable *tdad_sandbox_rules_choose_ports (const TdadSandboxRules *self,
                                             const TdadSandboxSupport *support, TdadSandboxUse use);
