#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Lists the logs of past agents, of any run. */
#define TDAD_TYPE_LOG_BUTTON (tdad_log_button_get_type ())
G_DECLARE_FINAL_TYPE (TdadLogButton, tdad_log_button, TDAD, LOG_BUTTON, AdwBin)

void tdad_log_button_bind (TdadLogButton *self, TdadNavigator *navigator);
