#pragma once
#include "process/tdad-mounts.h"

/* Explains a program's failure when the sandbox is the cause, so that the user learns which
 * setting to change. */

/* What a sandbox keeps from its programs. */
typedef struct {
  const TdadMounts *mounts;
  const char *workspace;        /* nothing is said of paths in it */
  GHashTable *closed_ports;     /* that the host has and the sandbox lacks; may be NULL */
  const char *const *variables; /* as in a TdadSandboxPlan */
} TdadSandboxLimits;

/* Whether @output tells of a refused connection. Listing the host's ports takes some 10 ms. */
gboolean tdad_sandbox_hints_need_ports (const char *output);

/* Reads a confined program's @output for failures that the sandbox has caused. Returns a sentence
 * for each, which names the path, port or variable, and the setting that would allow it. */
GPtrArray *tdad_sandbox_hints_find (const char *output, const TdadSandboxLimits *limits);
