#pragma once
#include "status/story/tdad-story-entry.h"
#include "status/tdad-status.h"

/* What has happened to one feature, oldest first, in the reader's language. `tdad why` and the
 * window show the same entries, and word nothing themselves. All text is plain. */

typedef struct {
  GPtrArray *entries; /* TdadStoryEntry */
  double seconds;     /* also of the runs that are not worth an entry */
} TdadStory;

/* Blocks. */
TdadStory *tdad_story_load (const TdadStatus *status, const TdadNode *feature, GError **error);

/* The steps of tdad_story_load(), which do not touch the disk. @notes has TdadNotes, and may be
 * NULL. */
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
