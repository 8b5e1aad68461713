#pragma once
#include "ui/agents/tdad-job-item.h"
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Sends a message to one job's agent, and says when that agent gets it. */
#define TDAD_TYPE_MESSAGE_BAR (tdad_message_bar_get_type ())
G_DECLARE_FINAL_TYPE (TdadMessageBar, tdad_message_bar, TDAD, MESSAGE_BAR, AdwBin)

void tdad_message_bar_bind (TdadMessageBar *self, TdadNavigator *navigator, TdadControl *control);

/* Call this after each change. Each job has a draft of its own. */
void tdad_message_bar_show (TdadMessageBar *self, TdadJobItem *job);
