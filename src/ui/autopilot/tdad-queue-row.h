#pragma once
#include "status/tdad-status.h"
#include "ui/model/tdad-live-queue.h"
#include <gtk/gtk.h>

/* One feature of a running Auto-Pilot, with the buttons that move, skip and retry it. */
#define TDAD_TYPE_QUEUE_ROW (tdad_queue_row_get_type ())
G_DECLARE_FINAL_TYPE (TdadQueueRow, tdad_queue_row, TDAD, QUEUE_ROW, GtkListBoxRow)

TdadQueueRow *tdad_queue_row_new (TdadLiveQueue *live_queue, const char *key);

/* @place counts from 0. */
void tdad_queue_row_show (TdadQueueRow *self, guint place, const TdadStatus *status);

const char *tdad_queue_row_get_key (TdadQueueRow *self);
guint tdad_queue_row_get_place (TdadQueueRow *self);
gboolean tdad_queue_row_can_move (TdadQueueRow *self);
