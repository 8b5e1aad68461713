#pragma once
#include "sandbox/tdad-placeholders.h"
#include "sandbox/tdad-sandbox-rules.h"

/* Builds one sandbox and starts it. It adds what differs between sandboxes to the project's
 * TdadSandboxRules: the workspace, a private home and git directory, caches, and the agent's
 * paths. Only tdad-sandbox-policy.c calls it. */
typedef struct {
  const TdadSandboxRules *rules;
  const TdadSandboxSupport *support;
  const TdadSandboxRequest *request;
  const char *workspace;
  const char *folder;             /* an empty one of its own, for its home and its git directory */
  const char *caches;             /* a folder that no other running sandbox uses */
  TdadPlaceholders *placeholders; /* for an agent's settings */
} TdadSandboxLayout;

/* In that folder: a root with the .tdad/state/ that a sandbox gets in the user's checkout. */
#define TDAD_SANDBOX_RECORDS "records"

/* Blocks. */
TdadSandbox *tdad_sandbox_layout_start (const TdadSandboxLayout *self, GError **error);
