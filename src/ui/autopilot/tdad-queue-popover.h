#pragma once
#include "ui/model/tdad-live-queue.h"
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

/* A running Auto-Pilot's features in order, and the numbers that may change while it runs. */
#define TDAD_TYPE_QUEUE_POPOVER (tdad_queue_popover_get_type ())
G_DECLARE_FINAL_TYPE (TdadQueuePopover, tdad_queue_popover, TDAD, QUEUE_POPOVER, GtkPopover)

GtkWidget *tdad_queue_popover_new (TdadNavigator *navigator, TdadLiveQueue *live_queue);
