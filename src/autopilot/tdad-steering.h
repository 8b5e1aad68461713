#pragma once
#include "autopilot/tdad-plan.h"
#include "autopilot/tdad-queue.h"

/* Keeps a plan and its queue file in step, both ways. All calls block. */
typedef struct TdadSteering TdadSteering;

/* Takes @settings, which has no items. @skip_step holds for features until the file says otherwise.
 * @plan must outlive it. */
TdadSteering *tdad_steering_new (const char *root, TdadPlan *plan, TdadQueue *settings,
                                 const gboolean skip_step[TDAD_N_STEPS]);
void tdad_steering_free (TdadSteering *self);

/* Applies an edit to the plan. One that cannot be read adds a notice, and changes nothing. */
void tdad_steering_take_edits (TdadSteering *self, GPtrArray *notices);

/* Writes the file, unless that would overwrite an edit. @records are the store's. */
void tdad_steering_show (TdadSteering *self, GHashTable *records);

/* Its state and numbers; they may be changed, and then show in the file. */
TdadQueue *tdad_steering_get_settings (TdadSteering *self);

const gboolean *tdad_steering_get_skipped_steps (TdadSteering *self, const char *key);
gboolean tdad_steering_is_skipped (const TdadSteering *self, const char *key);
