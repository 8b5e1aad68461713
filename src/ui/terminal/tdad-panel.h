#pragma once
#include "ui/model/tdad-control.h"
#include <adwaita.h>

/* Below the canvas: the tests' output, and the agent of a step that the user has sent. It shows
 * itself when the user starts either. Auto-Pilot's jobs are in the Agents view. */
#define TDAD_TYPE_PANEL (tdad_panel_get_type ())
G_DECLARE_FINAL_TYPE (TdadPanel, tdad_panel, TDAD, PANEL, AdwBin)

/* It steps aside while @views shows the Agents view, which has the same agent. */
void tdad_panel_bind (TdadPanel *self, TdadControl *control, GtkStack *views);
