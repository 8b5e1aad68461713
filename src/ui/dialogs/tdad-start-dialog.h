#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Asks what Auto-Pilot should work on, and with which agent. Signals:
 *
 *   chosen (const char *target, const char *agent)   NULL for all, and for the project's own
 */
#define TDAD_TYPE_START_DIALOG (tdad_start_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadStartDialog, tdad_start_dialog, TDAD, START_DIALOG, AdwWindow)

GtkWindow *tdad_start_dialog_new (GtkWindow *parent, TdadNavigator *navigator);
