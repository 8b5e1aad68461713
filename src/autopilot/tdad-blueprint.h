#pragma once
#include "autopilot/tdad-listener.h"
#include "sandbox/tdad-sandbox-policy.h"
#include <gio/gio.h>

/* Has an agent turn a written spec into a graph of features and a skeleton that tests can run in,
 * in the user's checkout. What is wrong with the result goes back to the agent.
 *
 * Blocks, in a worker thread. @spec_file is absolute. @agent may be NULL, for the project's own.
 * Returns how many features are planned, or -1. G_IO_ERROR_FAILED means that the plan is faulty. */
int tdad_blueprint_run (const char *root, const char *spec_file, const TdadSandboxChoice *choice,
                        const TdadListener *listener, GCancellable *cancel, GError **error);
