#pragma once
#include "status/tdad-status.h"
#include <gtk/gtk.h>

/* A thin bar, divided among the tones of a folder's features. The style sheet gives its size. */
#define TDAD_TYPE_METER (tdad_meter_get_type ())
G_DECLARE_FINAL_TYPE (TdadMeter, tdad_meter, TDAD, METER, GtkWidget)

void tdad_meter_show (TdadMeter *self, const TdadNodeStatus *folder);
