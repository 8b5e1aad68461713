#pragma once
#include <gio/gio.h>

/* Prints the "progress" of an Auto-Pilot or a blueprint on stderr. With @verbose also what its
 * agents and tests print, each line under its feature's key. */
void tdad_cli_follow (GObject *engine, gboolean verbose);

/* A GAsyncReadyCallback whose data is where to keep the result. */
void tdad_cli_keep_result (GObject *source, GAsyncResult *result, gpointer place);
