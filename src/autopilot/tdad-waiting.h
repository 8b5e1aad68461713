#pragma once
#include "autopilot/tdad-plan.h"

/* The rule of `autopilot.maxWaiting`: no further feature starts while too many wait for review.
 * @records is feature key → TdadRecord. */

/* Adds to the set @waiting the features whose spec or change waits for the user's review. With
 * @counts_running, it also adds running features, because they will soon wait too. */
void tdad_waiting_collect (const TdadPlan *plan, GHashTable *records, gboolean counts_running,
                           GHashTable *waiting);

/* The set of the features that may start however many wait: those that the user has answered, and
 * those that are counted already. */
GHashTable *tdad_waiting_list_begun (GHashTable *records, GHashTable *waiting);

/* Ends the features that never started, with the reason. */
void tdad_waiting_explain (TdadPlan *plan, guint max_waiting);
