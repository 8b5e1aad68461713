#pragma once
#include "status/story/tdad-story.h"
#include <gtk/gtk.h>

/* One entry of the timeline. @feature_title names its log. */
GtkWidget *tdad_story_row_new (const TdadStoryEntry *entry, const char *feature_title);
