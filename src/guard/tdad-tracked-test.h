#pragma once
#include "runner/tdad-result.h"

/* The states of a test file, beginning with the one that needs attention most. */
typedef enum {
  TDAD_GUARD_BLOCKED,
  TDAD_GUARD_RED,
  TDAD_GUARD_IDLE,
  TDAD_GUARD_GREEN,
} TdadGuardState;

#define TDAD_N_GUARD_STATES 4

/* `IDLE`, `RED`, `GREEN` or `BLOCKED`, in every language. */
const char *tdad_guard_state_get_id (TdadGuardState state);

/* Whether the implementation may be edited. */
gboolean tdad_guard_state_is_open (TdadGuardState state);

/* One test file, as one conversation has seen it. Pure. Titles are without their groups. */
typedef struct {
  char *path;
  TdadGuardState state;
  char *summary;        /* one line */
  char *version;        /* of the file that ran; NULL if none has */
  gboolean is_touched;  /* the conversation changed it, or its implementation */
  gboolean was_red;     /* at any time */
  gboolean owes_pass;   /* it has been red, and not green since */
  gboolean is_reviewed; /* the agent was told that it is structural */
  char *culprit;        /* the implementation whose edit broke the run, or NULL */
  GHashTable *passed;   /* in the last run */
  GHashTable *failed;
  GHashTable *dropped; /* were skipped, or vanished while they failed */
} TdadTrackedTest;

TdadTrackedTest *tdad_tracked_test_new (const char *path);
void tdad_tracked_test_free (TdadTrackedTest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadTrackedTest, tdad_tracked_test_free)

/* Moves its state. @declared are the titles in its text, which stand in for those of a run when
 * the code under test does not load. */
void tdad_tracked_test_record (TdadTrackedTest *self, const TdadResult *result, gboolean timed_out,
                               GHashTable *declared);

/* For a file that does not exist, or no longer does. */
void tdad_tracked_test_record_absence (TdadTrackedTest *self);

void tdad_tracked_test_to_json (const TdadTrackedTest *self, JsonObject *json);

/* NULL if it names no file. */
TdadTrackedTest *tdad_tracked_test_from_json (JsonObject *json);
