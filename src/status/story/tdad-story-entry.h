#pragma once
#include "status/tdad-tone.h"
#include "store/history/tdad-history-story.h"

/* One thing that has happened to a feature, and its wording. */

typedef enum {
  TDAD_STORY_STEP, /* of an agent */
  TDAD_STORY_RUN,  /* of tests, and what follows from one */
  TDAD_STORY_NOTE, /* of an agent, whose step the history does not have */
  TDAD_STORY_PUT_BACK,
  TDAD_STORY_QUESTION,
  TDAD_STORY_ANSWER, /* anything that the user said or decided */
  TDAD_STORY_COMMIT,
} TdadStoryKind;

/* Texts that do not apply are NULL. */
typedef struct {
  TdadStoryKind kind;
  TdadTone tone; /* that it had then; grey unless it stands out */
  gint64 at;     /* in seconds since 1970; 0 if that is not known */
  char *title;
  char *detail; /* TDAD's own words */
  char *quote;  /* those of the agent or the user */
  char *commit;
  char *log_file;

  /* Of steps and runs */
  char *step; /* its id */
  char *outcome;
  char *agent;
  guint attempt;
  double seconds;
  double cost_usd;
  GStrv files; /* that it changed; never NULL */
} TdadStoryEntry;

/* Sets the kind, the tone and the title of @entry, and its detail or its quote. Returns FALSE for a
 * row that is not worth telling. */
gboolean tdad_story_word_row (const TdadHistoryRow *row, TdadStoryEntry *entry);
