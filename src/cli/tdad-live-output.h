#pragma once
#include "autopilot/tdad-listener.h"
#include "service/tdad-client.h"
#include <gio/gio.h>

/* Prints the progress of a run on stderr. If the client gets what agents and tests print, that is
 * printed too, each line under its feature's key. */
void tdad_cli_follow (TdadClient *client);

/* The same for work in this process. Only with @verbose does it print what agents do. */
TdadListener tdad_cli_make_listener (gboolean verbose);

/* A GAsyncReadyCallback whose data is where to keep the result. */
void tdad_cli_keep_result (GObject *source, GAsyncResult *result, gpointer place);
