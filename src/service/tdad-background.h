#pragma once
#include "autopilot/tdad-queue.h"
#include "autopilot/tdad-summary.h"

/* Stands in for the window while a run has none: it sends the desktop notifications, and asks the
 * desktop not to suspend. Without a session bus it does nothing. It connects to the bus only once
 * that is needed. Main thread only. */
typedef struct TdadBackground TdadBackground;

TdadBackground *tdad_background_new (const char *root);
void tdad_background_free (TdadBackground *self);

/* With @has_lost_window, a notification says that the run continues. */
void tdad_background_take_over (TdadBackground *self, gboolean has_lost_window);
void tdad_background_hand_back (TdadBackground *self);

/* Call these also while a window shows the run, so that old events are not announced after a
 * take-over. */
void tdad_background_show_queue (TdadBackground *self, const TdadQueue *queue);
void tdad_background_show_attention (TdadBackground *self, const char *key, const char *title,
                                     gboolean needs_user);

/* One of @summary and @error is NULL. */
void tdad_background_show_end (TdadBackground *self, const TdadSummary *summary,
                               const GError *error);
