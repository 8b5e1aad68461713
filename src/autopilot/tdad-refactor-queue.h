#pragma once
#include "autopilot/tdad-steering.h"
#include "job/tdad-job.h"

/* A run's refactors: those to propose and those to land. They stay out of its plan, since no
 * feature waits for one, and none changes a feature's ending. All calls block. */
typedef struct TdadRefactorQueue TdadRefactorQueue;

/* @plan and @steering must outlive it. */
TdadRefactorQueue *tdad_refactor_queue_new (const char *home, const TdadPlan *plan,
                                            TdadSteering *steering);
void tdad_refactor_queue_free (TdadRefactorQueue *self);

/* Queues the plan's green features, the first time that it is called. */
void tdad_refactor_queue_add_green (TdadRefactorQueue *self);
gboolean tdad_refactor_queue_has_waiting (const TdadRefactorQueue *self);

/* The key of the next feature to refactor, which is now in hand; or NULL. */
char *tdad_refactor_queue_take_next (TdadRefactorQueue *self);

/* The accepted TdadRefactors that can land now, and are now in hand. The caller frees each.
 * @records are the store's. */
GPtrArray *tdad_refactor_queue_take_accepted (TdadRefactorQueue *self, GHashTable *records);

void tdad_refactor_queue_end (TdadRefactorQueue *self, const TdadJob *job);
void tdad_refactor_queue_report (TdadRefactorQueue *self, TdadSummary *summary);
