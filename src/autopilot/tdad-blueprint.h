#pragma once
#include "autopilot/tdad-listener.h"
#include "sandbox/tdad-sandbox-policy.h"
#include <gio/gio.h>

/* `tdad init --spec`: has an agent turn a written spec into a plan, and into a skeleton of the
 * project in which tests can run. The agent works in the user's checkout. Problems in its result go
 * back to the agent.
 *
 * Blocks, so call it in a worker thread. @spec_file is absolute. The agent in @choice may be NULL,
 * for the project's own. Returns the number of planned features, or -1 with an error.
 * G_IO_ERROR_FAILED means that the agent was stuck, or the plan still has problems. */
int tdad_blueprint_run (const char *root, const char *spec_file, const TdadSandboxChoice *choice,
                        const TdadListener *listener, GCancellable *cancel, GError **error);
