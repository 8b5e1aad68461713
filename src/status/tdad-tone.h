#pragma once
#include "store/tdad-state.h"

/* The one rule for how a feature is shown. A feature's state says only what its last run of tests
 * found. Its condition also takes in what is being done about it, and decides its word, its icon
 * and its tone. tdad_status_load() gives each node all of these; no surface works them out again.
 *
 * Each feature has exactly one condition, so counts by condition or tone add up. */

typedef enum {
  TDAD_TONE_AMBER, /* needs the user */
  TDAD_TONE_RED,   /* broken */
  TDAD_TONE_BLUE,  /* working, or on its way to the user's branch */
  TDAD_TONE_GREY,  /* unknown, which includes stale */
  TDAD_TONE_GREEN, /* checked, on the files as they are now */
} TdadTone;

#define TDAD_N_TONES (TDAD_TONE_GREEN + 1)

/* The most urgent first, as lists are sorted. */
typedef enum {
  TDAD_CONDITION_NEEDS_YOU,
  TDAD_CONDITION_RED,
  TDAD_CONDITION_ERROR, /* its tests could not run */
  TDAD_CONDITION_WORKING,
  TDAD_CONDITION_STAGED,
  TDAD_CONDITION_IN_REVIEW, /* its pull request is open */
  TDAD_CONDITION_QUEUED,
  TDAD_CONDITION_BLOCKED,
  TDAD_CONDITION_UNFINISHED, /* its job waits for the next Auto-Pilot */
  TDAD_CONDITION_STALE,
  TDAD_CONDITION_PENDING,
  TDAD_CONDITION_GREEN,
} TdadCondition;

#define TDAD_N_CONDITIONS (TDAD_CONDITION_GREEN + 1)

typedef struct {
  TdadState state;
  TdadActivity activity;
  gboolean has_job;
  gboolean has_open_pull;
  gboolean has_regressed; /* on the user's own code */
} TdadConditionFacts;

TdadCondition tdad_condition_derive (const TdadConditionFacts *facts);
TdadTone tdad_condition_get_tone (TdadCondition condition);

/* Ids are for scripts, style sheets and queries: `needs-you`. */
const char *tdad_condition_get_id (TdadCondition condition);

/* Translated, in lower case: `needs you`, `working`. */
const char *tdad_condition_get_label (TdadCondition condition);

/* `2 need you` */
char *tdad_condition_dup_count (TdadCondition condition, guint count);

/* Some features, counted. Start with all zeros. */
typedef struct {
  guint total;
  guint in_condition[TDAD_N_CONDITIONS];
  guint in_tone[TDAD_N_TONES];
} TdadTally;

void tdad_tally_add (TdadTally *self, TdadCondition condition);

/* A folder's condition. It is green only if all of its features are. */
TdadCondition tdad_tally_get_condition (const TdadTally *self);

/* `2 need you · 1 red · 4 green`, or empty. */
char *tdad_tally_dup_text (const TdadTally *self);

/* What follows `4 of 7 green`: all other counts, each after @separator. */
char *tdad_tally_dup_others (const TdadTally *self, const char *separator);
