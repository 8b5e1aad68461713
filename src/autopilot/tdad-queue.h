#pragma once
#include "project/tdad-project.h"
#include "project/tdad-step.h"

/* A run's queue: the order of its features, and its settings. The run writes the queue to
 * TDAD_QUEUE_FILE, and the user may edit that file. The run turns such an edit into the commands of
 * tdad-steer.h. */
#define TDAD_QUEUE_FILE TDAD_FOLDER "/automation-state.json"
#define TDAD_MAX_FIXES 100

typedef enum {
  TDAD_QUEUE_RUNNING,
  TDAD_QUEUE_PAUSED, /* no further feature starts */
  TDAD_QUEUE_STOPPED,
  TDAD_QUEUE_COMPLETED,
} TdadQueueState;

typedef enum {
  TDAD_ITEM_PENDING,
  TDAD_ITEM_RUNNING,
  TDAD_ITEM_PASSED,
  TDAD_ITEM_FAILED,
  TDAD_ITEM_SKIPPED,
} TdadItemStatus;

typedef struct {
  char *key; /* in an item that a person added, any target */
  char *title;
  TdadItemStatus status;
  gboolean skip_step[TDAD_N_STEPS];
  guint retries;
  char *error;        /* why it failed or waits, or NULL */
  gboolean is_staged; /* and so counts as running; not in the file */
} TdadQueueItem;

typedef struct {
  guint revision; /* counts the run's own writes, to tell an edit of an older text */
  TdadQueueState state;
  guint max_fixes;
  guint jobs;
  gboolean sequential_tests;
  guint stop_after; /* features; 0 for no limit */
  GPtrArray *items;
  char *problem;  /* why the run cannot read the file now, or NULL */
  char *full_run; /* what that is doing, as a reason; NULL between them. Not in the file */
} TdadQueue;

TdadQueue *tdad_queue_new (void);
TdadQueue *tdad_queue_copy (const TdadQueue *self);
void tdad_queue_free (TdadQueue *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadQueue, tdad_queue_free)

TdadQueueItem *tdad_queue_add (TdadQueue *self, const char *key, const char *title);
TdadQueueItem *tdad_queue_find (const TdadQueue *self, const char *key);
guint tdad_queue_count_staged (const TdadQueue *self);

/* Whether the run only waits for the user. FALSE for NULL, which means that the run is still
 * getting ready. */
gboolean tdad_queue_is_idle (const TdadQueue *self);

/* Compares all but the revision. */
gboolean tdad_queue_equal (const TdadQueue *self, const TdadQueue *other);

/* The same, for what the file holds. */
gboolean tdad_queue_equal_in_file (const TdadQueue *self, const TdadQueue *other);

/* Errors name the file and the value. */
TdadQueue *tdad_queue_parse (const char *text, GError **error);
char *tdad_queue_format (const TdadQueue *self);

/* Blocks. */
TdadQueue *tdad_queue_read (const char *root, GError **error);
