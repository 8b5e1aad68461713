#pragma once
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* The tabs below the canvas: each feature's agents, the tests' output, and Auto-Pilot's log and
 * summary. It shows itself when work starts. */
#define TDAD_TYPE_PANEL (tdad_panel_get_type ())
G_DECLARE_FINAL_TYPE (TdadPanel, tdad_panel, TDAD, PANEL, AdwBin)

void tdad_panel_bind (TdadPanel *self, TdadNavigator *navigator, TdadControl *control);

/* Shows a log in a tab, once it is read. @path_and_title is of the type `(ss)`. */
void tdad_panel_open_log (TdadPanel *self, GVariant *path_and_title);
