#pragma once
#include "status/tdad-status.h"
#include <adwaita.h>

/* A feature's story as a timeline. It is a plain column, without a heading or a scroller, and fits
 * from 260 pixels wide. Its buttons open logs with the action `project.open-log`. */
#define TDAD_TYPE_STORY_VIEW (tdad_story_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadStoryView, tdad_story_view, TDAD, STORY_VIEW, AdwBin)

GtkWidget *tdad_story_view_new (void);

/* Call this with each new status. It reads in a thread, and only while it is on the screen. */
void tdad_story_view_show (TdadStoryView *self, TdadStatus *status, const TdadNode *feature);
