#pragma once
#include "autopilot/tdad-plan.h"
#include "autopilot/tdad-steer.h"

/* Carries out the commands that steer a run (tdad-steer.h), and shows the result as a TdadQueue and
 * in the queue file. In each tick the scheduler first takes the commands, and finally shows the
 * queue. All calls block. */
typedef struct TdadSteering TdadSteering;

/* Takes @settings, which has no items. @skip_step applies to each feature until a command changes
 * that. @commands is a queue of TdadSteers. It and @plan must outlive the steering. */
TdadSteering *tdad_steering_new (const char *root, TdadPlan *plan, TdadQueue *settings,
                                 const gboolean skip_step[TDAD_N_STEPS], GAsyncQueue *commands);
void tdad_steering_free (TdadSteering *self);

/* Carries out an edit of the file, and the commands that wait. An edit that cannot be read adds a
 * notice, and changes nothing. */
void tdad_steering_take_commands (TdadSteering *self, GPtrArray *notices);

/* Writes the file, unless that would overwrite an edit. @records are the store's. Returns a copy of
 * the queue if it has changed since the last call, and else NULL. */
TdadQueue *tdad_steering_show (TdadSteering *self, GHashTable *records);

/* The run's state and numbers. They may be changed. */
TdadQueue *tdad_steering_get_settings (TdadSteering *self);

const gboolean *tdad_steering_get_skipped_steps (TdadSteering *self, const char *key);
gboolean tdad_steering_is_skipped (const TdadSteering *self, const char *key);
