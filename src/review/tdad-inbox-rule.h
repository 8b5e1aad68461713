#pragma once
#include "status/tdad-tone.h"

/* The rules for which section of the inbox a piece of work belongs in. Fill in the facts, and call
 * the function for open work or for a landing. Both are pure, and cannot fail. */

/* In the order in which they are shown. */
typedef enum {
  TDAD_SECTION_NEEDS_YOU,
  TDAD_SECTION_PULL_REQUESTS,
  TDAD_SECTION_WORTH_A_LOOK,
  TDAD_SECTION_LANDED,
  TDAD_SECTION_WAITING, /* for Auto-Pilot to continue */
  TDAD_SECTION_SEEN,
  TDAD_SECTION_NONE, /* it is not in the inbox */
} TdadSection;

#define TDAD_N_SECTIONS TDAD_SECTION_NONE

const char *tdad_section_get_label (TdadSection section);

/* A feature's work that has not landed. */
typedef struct {
  TdadCondition condition;
  gboolean has_answer; /* or a requested change, which no job has taken up yet */
} TdadOpenWorkFacts;

TdadSection tdad_section_for_open_work (const TdadOpenWorkFacts *facts);

typedef struct {
  guint n_flags; /* including the flag for protected files that were restored */
  guint n_notes;
  guint n_survivors;
  gboolean was_approved; /* by the user, who saw these very flags and notes */
  gboolean is_reverted;
  gboolean is_seen;
} TdadLandingFacts;

TdadSection tdad_section_for_landing (const TdadLandingFacts *facts);
