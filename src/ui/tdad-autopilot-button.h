#pragma once
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* The Auto-Pilot button in the header bar. It starts a run. During a run it is replaced by
 * buttons for the queue, Pause and Stop. Call tdad_autopilot_button_bind() once before it is
 * shown. */
#define TDAD_TYPE_AUTOPILOT_BUTTON (tdad_autopilot_button_get_type ())
G_DECLARE_FINAL_TYPE (TdadAutopilotButton, tdad_autopilot_button, TDAD, AUTOPILOT_BUTTON, AdwBin)

void tdad_autopilot_button_bind (TdadAutopilotButton *self, TdadNavigator *navigator,
                                 TdadControl *control);
