#pragma once
#include "sandbox/tdad-sandbox-policy.h"

/* Lists what a project's sandboxes show and hide, for `tdad doctor`. Each list is text with
 * commas, or NULL if it is empty. */
typedef struct {
  char *writable; /* beside the workspace */
  char *readable; /* beside the system */
  char *caches;
  char *hidden; /* examples: the keys and sockets that this user has */
  char *withheld;
} TdadSandboxReport;

/* Blocks. @agent_argv starts the project's agent, or is NULL. */
TdadSandboxReport *tdad_sandbox_report_new (TdadSandboxPolicy *policy,
                                            const char *const *agent_argv);
void tdad_sandbox_report_free (TdadSandboxReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSandboxReport, tdad_sandbox_report_free)
