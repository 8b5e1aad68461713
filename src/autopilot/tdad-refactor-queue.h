#pragma once
#include "autopilot/tdad-steering.h"
#include "job/tdad-job.h"

/* The refactors that a run has to propose or to land. They are kept outside the run's TdadPlan,
 * because no feature waits for a refactor, and no refactor changes a feature's ending. The
 * scheduler takes refactors from here, and reports each job that has ended. All calls block. */
typedef struct TdadRefactorQueue TdadRefactorQueue;

/* @plan and @steering must outlive it. */
TdadRefactorQueue *tdad_refactor_queue_new (const char *home, const TdadPlan *plan,
                                            TdadSteering *steering);
void tdad_refactor_queue_free (TdadRefactorQueue *self);

/* Queues the plan's green features, the first time that it is called. */
void tdad_refactor_queue_add_green (TdadRefactorQueue *self);
gboolean tdad_refactor_queue_has_waiting (const TdadRefactorQueue *self);

/* Takes the key of the next feature to refactor, or returns NULL. */
char *tdad_refactor_queue_take_next (TdadRefactorQueue *self);

/* Takes the accepted TdadRefactors that can land now. The caller frees each. @records are the
 * store's. */
GPtrArray *tdad_refactor_queue_take_accepted (TdadRefactorQueue *self, GHashTable *records);

void tdad_refactor_queue_end (TdadRefactorQueue *self, const TdadJob *job);
void tdad_refactor_queue_report (TdadRefactorQueue *self, TdadSummary *summary);
