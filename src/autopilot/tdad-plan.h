#pragma once
#include "autopilot/tdad-summary.h"
#include "project/tdad-project.h"

/* The features of one run: which comes next, and which are blocked. Add features, take each with
 * tdad_plan_start_next(), and report how it went with tdad_plan_stage() or tdad_plan_end(). The
 * plan only decides. It touches no file or process, and cannot fail. */
typedef struct TdadPlan TdadPlan;

typedef enum {
  TDAD_STANDING_ABSENT, /* not in the plan */
  TDAD_STANDING_OPEN,
  TDAD_STANDING_RUNNING,
  TDAD_STANDING_STAGED, /* its dependent features may start */
  TDAD_STANDING_ENDED,
} TdadStanding;

/* With @needs_green off, a prerequisite blocks only if it fails in this run. */
TdadPlan *tdad_plan_new (TdadProject *project, gboolean needs_green);
void tdad_plan_free (TdadPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPlan, tdad_plan_free)

const TdadProject *tdad_plan_get_project (const TdadPlan *self);

/* Any feature of that project, whether or not this run works on it. NULL for an unknown or a NULL
 * @key. */
const TdadNode *tdad_plan_find_feature (const TdadPlan *self, const char *key);

/* Switches to @project, which was loaded later, and keeps each feature's standing. */
void tdad_plan_move_to (TdadPlan *self, TdadProject *project);

/* Adds features at the end, those with the longest chain of dependent features first. */
void tdad_plan_add (TdadPlan *self, GPtrArray *features);

/* Says that a feature outside the plan is green, so that it blocks nothing. */
void tdad_plan_set_green (TdadPlan *self, const TdadNode *feature);

/* Puts @features, which are in the plan, first and in this order. Prerequisites still go first. */
void tdad_plan_reorder (TdadPlan *self, GPtrArray *features);

/* All its features, in order. */
GPtrArray *tdad_plan_get_order (const TdadPlan *self);

TdadStanding tdad_plan_get_standing (const TdadPlan *self, const TdadNode *feature);
TdadEnding tdad_plan_get_ending (const TdadPlan *self, const TdadNode *feature);
const char *tdad_plan_get_note (const TdadPlan *self, const TdadNode *feature);

/* The first open feature whose prerequisites are all staged or green, which is now running; or
 * NULL. */
const TdadNode *tdad_plan_start_next (TdadPlan *self);

/* The same among those that were resumed. */
const TdadNode *tdad_plan_start_resumed (TdadPlan *self);

/* The same among the set @keys. */
const TdadNode *tdad_plan_start_one_of (TdadPlan *self, GHashTable *keys);

void tdad_plan_stage (TdadPlan *self, const TdadNode *feature);

/* Reopens a feature that the gate has sent back. */
void tdad_plan_resume (TdadPlan *self, const TdadNode *feature);

/* Keeps @feature from starting while any of @keys is open or running. With @until_landed, it also
 * waits while any of them is staged. Those features need not succeed. */
void tdad_plan_put_after (TdadPlan *self, const TdadNode *feature, const char *const *keys,
                          gboolean until_landed);

/* Cancels every tdad_plan_put_after(), for when nothing else can start. Returns whether it changed
 * anything. */
gboolean tdad_plan_stop_waiting (TdadPlan *self);

void tdad_plan_end (TdadPlan *self, const TdadNode *feature, TdadEnding ending, const char *note);
void tdad_plan_reopen (TdadPlan *self, const TdadNode *feature);

/* Says that a feature which has ended has flags for a reviewer. */
void tdad_plan_flag (TdadPlan *self, const TdadNode *feature);

/* Works out which open features wait for one that has failed or is outside the plan; their ending
 * is then blocked, and their note names it. Returns those for which that has changed. */
GPtrArray *tdad_plan_update_blocked (TdadPlan *self);

TdadSummary *tdad_plan_summarize (const TdadPlan *self);
