#pragma once
#include "autopilot/tdad-summary.h"
#include "ops/tdad-status.h"

/* Which feature comes next, and which are blocked. It decides, and touches nothing. */
typedef struct TdadPlan TdadPlan;

/* @features are the ones asked for. Their stale prerequisites are added, only to be run again.
 * With @needs_green off, a prerequisite blocks only if it fails in this run. */
TdadPlan *tdad_plan_new (TdadStatus *status, GPtrArray *features, gboolean needs_green);
void tdad_plan_free (TdadPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPlan, tdad_plan_free)

/* The features that have not ended, in dependency order. */
GPtrArray *tdad_plan_list_open (const TdadPlan *self);

/* The first of them, or NULL. */
const TdadNode *tdad_plan_get_next (TdadPlan *self);

/* Names the prerequisites that keep @feature from starting. NULL if there are none. */
char *tdad_plan_dup_blockers (const TdadPlan *self, const TdadNode *feature);

gboolean tdad_plan_is_asked_for (const TdadPlan *self, const TdadNode *feature);
void tdad_plan_end (TdadPlan *self, const TdadNode *feature, TdadEnding ending, const char *note);
TdadSummary *tdad_plan_summarize (const TdadPlan *self);
