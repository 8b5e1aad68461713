#pragma once
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Auto-Pilot's place in the header bar: it starts a run, and then has its queue, Pause and Stop. */
#define TDAD_TYPE_AUTOPILOT_BUTTON (tdad_autopilot_button_get_type ())
G_DECLARE_FINAL_TYPE (TdadAutopilotButton, tdad_autopilot_button, TDAD, AUTOPILOT_BUTTON, AdwBin)

void tdad_autopilot_button_bind (TdadAutopilotButton *self, TdadNavigator *navigator,
                                 TdadControl *control);
