#pragma once
#include "status/tdad-status.h"
#include "store/history/tdad-history-story.h"

/* What has happened to one feature, oldest first, in the reader's language. `tdad why` and the
 * window show the same entries, and word nothing themselves. All text is plain. */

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

typedef struct {
  GPtrArray *entries; /* TdadStoryEntry */
  double seconds;     /* also of the runs that are not worth an entry */
} TdadStory;

/* Blocks. */
TdadStory *tdad_story_load (const TdadStatus *status, const TdadNode *feature, GError **error);

/* The parts of that, which are pure. @notes has TdadNotes, and may be NULL. */
TdadStory *tdad_story_new (void);
void tdad_story_add_row (TdadStory *self, const TdadHistoryRow *row);
void tdad_story_add_missing_notes (TdadStory *self, const GPtrArray *notes);

void tdad_story_free (TdadStory *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStory, tdad_story_free)

/* `5 agent steps · 4 min · $0.33`, or empty. */
char *tdad_story_dup_totals (const TdadStory *self);

gboolean tdad_story_entry_equal (const TdadStoryEntry *self, const TdadStoryEntry *other);

/* `Claude Code · 42 s · $0.08`, or a commit's first digits; may be empty. */
char *tdad_story_entry_dup_facts (const TdadStoryEntry *self);

/* As `why --json` prints it. */
JsonArray *tdad_story_to_json (const TdadStory *self);
