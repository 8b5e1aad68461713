#pragma once
#include "status/story/tdad-story.h"

/* Sets the kind, the tone and the title of @entry, and its detail or its quote. Returns FALSE for a
 * row that is not worth telling. */
gboolean tdad_story_word_row (const TdadHistoryRow *row, TdadStoryEntry *entry);
