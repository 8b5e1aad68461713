#pragma once
#include "autopilot/tdad-queue.h"
#include "status/tdad-status.h"

/* Turns the items of Auto-Pilot's queue into the words and choices that the window shows for
 * them. */

/* What the user can do about one feature of a run, besides moving it. */
typedef enum {
  TDAD_REMEDY_NONE,
  TDAD_REMEDY_SKIP,
  TDAD_REMEDY_UNSKIP,
  TDAD_REMEDY_RETRY,
} TdadRemedy;

/* An item of the queue in words, joined with what the status knows of its feature. */
typedef struct {
  char *title;
  char *standing; /* `Fix 2 of 3`, `Needs you · it is stuck` */
  TdadCondition condition;
  gboolean is_busy;
  gboolean can_move;
  TdadRemedy remedy;
} TdadQueueEntry;

TdadQueueEntry *tdad_queue_entry_new (const TdadQueueItem *item, const TdadStatus *status);
void tdad_queue_entry_free (TdadQueueEntry *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadQueueEntry, tdad_queue_entry_free)

/* `2 working · 5 queued · 1 green`, by the conditions that all other views show. */
char *tdad_queue_dup_tally (const TdadQueue *queue, const TdadStatus *status);

/* How many features need the user, but are not in the queue. */
guint tdad_queue_count_other_questions (const TdadQueue *queue, const TdadStatus *status);

/* A line on what the full run is doing or waiting for; NULL if nothing is staged. */
char *tdad_queue_dup_full_run (const TdadQueue *queue);
