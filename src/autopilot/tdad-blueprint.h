#pragma once
#include "agent/tdad-agent.h"
#include <gio/gio.h>

#define TDAD_SPEC_FILE "app_spec.md"

/* Has an agent turn a written spec into a graph of features and a skeleton that tests can run in,
 * in the user's checkout. What is wrong with the result goes back to it. Main thread only. Signals:
 *
 *   agent-started (TdadAgent *agent)
 *   progress (const char *unused_key, const char *line)
 */
#define TDAD_TYPE_BLUEPRINT (tdad_blueprint_get_type ())
G_DECLARE_FINAL_TYPE (TdadBlueprint, tdad_blueprint, TDAD, BLUEPRINT, GObject)

/* @spec_file is absolute. @agent may be NULL, for the project's own. */
TdadBlueprint *tdad_blueprint_new (const char *root, const char *spec_file, const char *agent);

void tdad_blueprint_run_async (TdadBlueprint *self, GCancellable *cancel,
                               GAsyncReadyCallback callback, gpointer data);

/* Returns how many features are planned, or -1. G_IO_ERROR_FAILED means that the plan is faulty. */
int tdad_blueprint_run_finish (TdadBlueprint *self, GAsyncResult *result, GError **error);
