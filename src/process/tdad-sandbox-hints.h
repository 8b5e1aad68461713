#pragma once
#include "process/tdad-mounts.h"

/* What a sandbox keeps from its programs. */
typedef struct {
  const TdadMounts *mounts;
  const char *workspace;        /* nothing is said of paths in it */
  GHashTable *closed_ports;     /* that the host has and the sandbox lacks; may be NULL */
  const char *const *variables; /* as in a TdadSandboxPlan */
} TdadSandboxLimits;

/* Reads a confined program's @output for failures that the sandbox has caused. Returns a sentence
 * for each, which names the path, port or variable, and the setting that would allow it. */
GPtrArray *tdad_sandbox_hints_find (const char *output, const TdadSandboxLimits *limits);
