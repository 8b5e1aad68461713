#pragma once
#include <glib.h>

/* The engine is the process that runs Auto-Pilot on one project. Only the engine writes the state
 * of that run. tdad_client_start() starts it as `tdad --engine`, in the project's root, with a
 * socket to that client as stdin. The engine ends when its run does. */
#define TDAD_ENGINE_OPTION "--engine"

/* Fails only if no client started this process. All else is reported to the clients. */
gboolean tdad_engine_main (GError **error);
