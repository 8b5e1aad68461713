#pragma once
#include "sandbox/tdad-sandbox-rules.h"

/* Starts the sandboxes of one Auto-Pilot run, and removes their files when they end.
 *
 * Get a policy from tdad_sandbox_policy_choose(), and put its TdadConfinement in force; see
 * process/tdad-confinement.h. Every program then starts in a sandbox. If this machine cannot
 * start one, the error is TDAD_ERROR_NO_SANDBOX and says what to do. Threads may share a policy.
 * All calls block. */
typedef struct TdadSandboxPolicy TdadSandboxPolicy;

/* Fails with TDAD_ERROR_NO_SANDBOX if this machine has none. */
TdadSandboxPolicy *tdad_sandbox_policy_new (TdadProject *project, GError **error);
void tdad_sandbox_policy_unref (TdadSandboxPolicy *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSandboxPolicy, tdad_sandbox_policy_unref)

/* Why the project's agents run without the sandbox, or NULL if they do not. */
const char *tdad_sandbox_find_off_switch (const TdadProject *project);

typedef struct {
  const char *agent; /* a preset's id; NULL for the project's own */
  gboolean goes_without;
} TdadSandboxChoice;

/* The policy for agents that are about to start. Sets it to NULL, with a notice, if the user has
 * switched the sandbox off, or for the example's replay on a machine that has none. */
gboolean tdad_sandbox_policy_choose (TdadProject *project, const TdadSandboxChoice *choice,
                                     TdadSandboxPolicy **policy, GPtrArray *notices,
                                     GError **error);

/* @self may be NULL, and so is the result then. */
const TdadConfinement *tdad_sandbox_policy_get_confinement (TdadSandboxPolicy *self);

const TdadSandboxRules *tdad_sandbox_policy_get_rules (TdadSandboxPolicy *self);
const TdadSandboxSupport *tdad_sandbox_policy_get_support (TdadSandboxPolicy *self);

/* Adds what its sandboxes have had to explain since the last call; see tdad_sandbox_explain(). */
void tdad_sandbox_policy_take_hints (TdadSandboxPolicy *self, GPtrArray *notices);
