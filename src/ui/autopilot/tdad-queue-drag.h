#pragma once
#include "ui/model/tdad-live-queue.h"
#include <gtk/gtk.h>

/* Lets the pointer reorder the TdadQueueRows of @list. It is a plain gesture, because drag and drop
 * would take the grab from the popover around it. */
void tdad_queue_drag_attach (GtkListBox *list, TdadLiveQueue *live_queue);
